#include "physics/dynamics/approximate/dissection.h"

#include "physics/dynamics/model/body_walk.h"

#include <algorithm>
#include <bit>

namespace polhode {
namespace {

/// A smaller block would not be worth waking a thread for, nor fill its SIMD packs.
constexpr std::size_t fewestBodiesInBlock = 480;
/// Beyond this many blocks they grow, up to a size that the cache still holds. A contact between
/// two blocks costs more, as it finds neither in the cache.
constexpr std::size_t enoughBlocks = 16;
constexpr std::size_t bodiesInLargeBlock = 4 * fewestBodiesInBlock;

} // namespace

void Dissection::divide(const State& state, std::span<const int> bodies) {
    blocks_ = std::bit_floor(
        std::max(std::clamp<std::size_t>(bodies.size() / fewestBodiesInBlock, 1, enoughBlocks),
                 bodies.size() / bodiesInLargeBlock));
    placed_.resize(bodies.size());
    forEachBody(state, bodies, [&](std::size_t i, int body) {
        placed_[i] = {state.bodies[body].center.cast<float>(), static_cast<int>(i)};
    });
    slots_.resize(bodies.size());
    starts_.assign(blocks_ + 1, bodies.size());
    halve(placed_, 1);
    // Within a block they keep their order, in which their states lie in memory.
    std::vector<std::size_t> next = starts_;
    partOfSlot_.resize(bodies.size());
    for (int& slot : slots_) {
        const auto part = static_cast<std::uint32_t>(slot);
        slot = static_cast<int>(next[part - blocks_]++);
        partOfSlot_[slot] = part;
    }
}

std::size_t Dissection::branchCount() const {
    const auto threads = static_cast<std::size_t>(threadsInUse());
    return std::min(blocks_, std::has_single_bit(threads) ? threads : 4 * std::bit_ceil(threads));
}

// It leaves each body's part in `slots_`.
void Dissection::halve(std::span<Placed> bodies, std::size_t part) {
    if (part >= blocks_) {
        starts_[part - blocks_] = bodies.data() - placed_.data();
        for (const Placed& body : bodies) {
            slots_[body.number] = static_cast<int>(part);
        }
        return;
    }
    Eigen::AlignedBox3f bounds;
    for (const Placed& body : bodies) {
        bounds.extend(body.center);
    }
    Eigen::Index axis = 0;
    bounds.sizes().maxCoeff(&axis);
    const std::size_t half = bodies.size() / 2;
    std::ranges::nth_element(bodies, bodies.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Placed& body) { return body.center[axis]; });
    forEachInParallel(2, [&](std::size_t side) {
        halve(side == 0 ? bodies.first(half) : bodies.subspan(half), 2 * part + side);
    });
}

} // namespace polhode
