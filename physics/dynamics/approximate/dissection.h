#pragma once

// Nested dissection, for threads. The bodies are split recursively at a spatial median, into a
// binary tree of "parts" whose leaves are "blocks". A contact belongs to the smallest part that
// holds both its bodies, so parts of one depth share no body and can be solved in parallel. The
// tree depends on the scene alone, so the result does not depend on the number of threads.

#include "physics/core/parallel.h"
#include "physics/dynamics/model/state.h"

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
    void reverseOrder() { backwards_ = !backwards_; }

    /// `work(from, until)`, for the slots of each block.
    template <class Work>
    void forEachBlock(const Work& work) const {
        const auto pass = [](std::size_t) {};
        const std::size_t branches = branchCount();
        forEachInParallel(branches,
                          [&](std::size_t i) { descendFrom(branches + i, pass, work, pass); });
    }

    /// Calls `down(part)` before its halves and `up(part)` after them, and for a block
    /// `within(from, until)` in between. A thread takes whole branches, so it seldom waits for
    /// another, and meets a small part again while that is in the cache.
    template <class Down, class Within, class Up>
    void descend(const Down& down, const Within& within, const Up& up) const {
        const std::size_t branches = branchCount();
        for (std::size_t count = 1; count < branches; count *= 2) {
            forEachInParallel(count, [&](std::size_t i) { down(count + i); });
        }
        forEachInParallel(branches,
                          [&](std::size_t i) { descendFrom(branches + i, down, within, up); });
        for (std::size_t count = branches / 2; count > 0; count /= 2) {
            forEachInParallel(count, [&](std::size_t i) { up(count + i); });
        }
    }

    /// The same, with nothing to do on the way down.
    template <class Within, class Up>
    void ascend(const Within& within, const Up& up) const {
        descend([](std::size_t) {}, within, up);
    }

    /// `work(part)`, for each part after its halves.
    template <class Work>
    void forEachPart(const Work& work) const {
        ascend([](std::size_t, std::size_t) {}, work);
    }

private:
    struct Placed {
        Eigen::Vector3f center;
        int number;
    };

    /// A power of two, which shares out evenly or nearly so.
    std::size_t branchCount() const;

    template <class Down, class Within, class Up>
    void descendFrom(std::size_t part, const Down& down, const Within& within, const Up& up) const {
        down(part);
        if (part >= blocks_) {
            within(starts_[part - blocks_], starts_[part - blocks_ + 1]);
        } else {
            descendFrom(2 * part + (backwards_ ? 1 : 0), down, within, up);
            descendFrom(2 * part + (backwards_ ? 0 : 1), down, within, up);
        }
        up(part);
    }

    void halve(std::span<Placed> bodies, std::size_t part);

    std::size_t blocks_ = 1;
    bool backwards_ = false;
    std::vector<Placed> placed_;
    std::vector<int> slots_;
    std::vector<std::size_t> starts_;
    std::vector<std::uint32_t> partOfSlot_;
};

} // namespace polhode
