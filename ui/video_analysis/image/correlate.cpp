#include "ui/video_analysis/image/correlate.h"

#include "physics/core/invariant.h"
#include "physics/core/simd.h"

#include <span>

namespace polhode::vision {
namespace {

static_assert(Plane::blockColumns == packSize);

struct Tap {
    int offset;
    float weight;
};

POLHODE_INLINE void addTaps(const float* corner, std::ptrdiff_t stride, std::span<const Tap> taps,
                            Plane* sums) {
    for (int y = 0; y < sums->rows(); y += Plane::blockRows) {
        for (int x = 0; x < sums->columns(); x += packSize) {
            std::array<Pack, Plane::blockRows> block{};
            for (const Tap& tap : taps) {
                const float* from = corner + y * stride + x + tap.offset;
#pragma GCC unroll 4
                for (int j = 0; j < Plane::blockRows; ++j) {
                    block[j] += tap.weight * loadPack(from + j * stride);
                }
            }
            for (int j = 0; j < std::min(Plane::blockRows, sums->rows() - y); ++j) {
                for (int i = 0; i < std::min(packSize, sums->columns() - x); ++i) {
                    (*sums)(x + i, y + j) += block[j].lanes[i];
                }
            }
        }
    }
}

} // namespace

void addCorrelation(const Plane& image, const Plane& kernel, int left, int top, Plane& sums) {
    require(left >= 0 && top >= 0 &&
                left + sums.columns() + kernel.columns() - 1 <= image.columns() &&
                top + sums.rows() + kernel.rows() - 1 <= image.rows(),
            "the kernel stays within the image");
    std::vector<Tap> taps(kernel.size());
    std::size_t count = 0;
    for (int j = 0; j < kernel.rows(); ++j) {
        for (int i = 0; i < kernel.columns(); ++i) {
            taps[count] = {j * image.columns() + i, kernel(i, j)};
            count += kernel(i, j) != 0 ? 1 : 0;
        }
    }
    vectorised<addTaps>(image.row(top) + left, std::ptrdiff_t{image.columns()},
                        std::span<const Tap>(taps.data(), count), &sums);
}

} // namespace polhode::vision
