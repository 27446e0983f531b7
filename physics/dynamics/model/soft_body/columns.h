#pragma once

#include "physics/core/simd.h"

#include <array>
#include <cstddef>
#include <vector>

namespace polhode {

/// Columns of numbers in single precision, one row for each node. Each has a margin of zeros at
/// both ends, so that a loop can take whole packs and read any neighbour without a test.
class Columns {
public:
    /// All zero. Storage is reused.
    void reset(int columns, std::ptrdiff_t rows, std::ptrdiff_t margin = 0) {
        margin_ = linesFor(margin + packSize) * lineSize;
        // An odd number of lines spreads the columns over the sets of a cache.
        stride_ = (linesFor(rows + margin_) | 1) * lineSize;
        lines_.assign((columns * stride_ + 2 * margin_) / lineSize, {});
    }

    float* operator[](std::ptrdiff_t column) {
        return reinterpret_cast<float*>(lines_.data()) + margin_ + column * stride_;
    }
    const float* operator[](std::ptrdiff_t column) const {
        return reinterpret_cast<const float*>(lines_.data()) + margin_ + column * stride_;
    }

    /// From one column to the next.
    std::ptrdiff_t stride() const { return stride_; }

private:
    static constexpr std::ptrdiff_t lineSize = 16;
    struct alignas(lineSize * sizeof(float)) Line {
        std::array<float, lineSize> values;
    };

    static std::ptrdiff_t linesFor(std::ptrdiff_t count) {
        return (count + lineSize - 1) / lineSize;
    }

    std::vector<Line> lines_;
    std::ptrdiff_t margin_ = 0;
    std::ptrdiff_t stride_ = 0;
};

} // namespace polhode
