#pragma once

// The bodies are halved by place, again and again, into blocks. A contact belongs to the smallest
// part that holds both its bodies, so parts of one depth share no body and can be solved at once.
// The parts depend on the scene alone, and so the result does not depend on the number of threads.

#include "physics/core/parallel.h"
#include "physics/dynamics/state.h"

#include <span>
#include <vector>

namespace polhode {

/// Parts are numbered as in a heap: 1 is the whole, and the halves of n are 2n and 2n + 1.
class Dissection {
public:
    /// Gives each of these bodies a slot. Those of a block are consecutive.
    void divide(const State& state, std::span<const int> bodies);

    std::size_t partLimit() const { return 2 * blocks_; }
    /// Of the i-th body.
    int slotOf(std::size_t i) const { return slots_[i]; }

    std::size_t partOf(int slotA, int slotB) const {
        std::size_t a = partOfSlot_[slotA];
        for (std::size_t b = partOfSlot_[slotB]; a != b; b /= 2) {
            a /= 2;
        }
        return a;
    }

    /// Blocks are independent, so their order changes no result. A sweep that starts where the last
    /// one ended finds those blocks still in the cache.
    void turnRound() { backwards_ = !backwards_; }

    /// `work(from, until)`, for the slots of each block.
    template <class Work>
    void forEachBlock(const Work& work) const {
        forEachBlockPart(
            [&](std::size_t, std::size_t from, std::size_t until) { work(from, until); });
    }

    /// The same, as `work(part, from, until)`.
    template <class Work>
    void forEachBlockPart(const Work& work) const {
        forEachInParallel(blocks_, [&](std::size_t turn) {
            const std::size_t block = backwards_ ? blocks_ - 1 - turn : turn;
            work(blocks_ + block, starts_[block], starts_[block + 1]);
        });
    }

    /// `work(part)`, for the parts between blocks.
    template <class Work>
    void forEachSeam(const Work& work) const {
        for (std::size_t count = blocks_ / 2; count > 0; count /= 2) {
            forEachInParallel(count, [&](std::size_t i) { work(count + i); });
        }
    }

    template <class Work>
    void forEachPart(const Work& work) const {
        forEachBlockPart([&](std::size_t part, std::size_t, std::size_t) { work(part); });
        forEachSeam(work);
    }

private:
    struct Placed {
        Eigen::Vector3f center;
        int number;
    };

    void halve(std::span<Placed> bodies, std::size_t part);

    std::size_t blocks_ = 1;
    bool backwards_ = false;
    std::vector<Placed> placed_;
    std::vector<int> slots_;
    std::vector<std::size_t> starts_;
    std::vector<std::uint32_t> partOfSlot_;
};

} // namespace polhode
