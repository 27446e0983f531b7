#pragma once

#include "physics/core/parallel.h"

#include <algorithm>
#include <cstddef>

namespace polhode {

/// A pass over fewer nodes takes less time than handing it to another thread.
inline constexpr std::ptrdiff_t fewestNodesInRange = 1000;

/// The nodes that one call of a kernel works on. It finds what belongs to each node from `from`,
/// and sums what the nodes before it contribute only from `first`.
struct NodeRange {
    std::ptrdiff_t from;
    std::ptrdiff_t first;
    std::ptrdiff_t until;
};

/// Spreads `work(range)` over the threads. A node's sum reads those up to `reach` before it, so the
/// sums at the start of each thread's range are left until all have finished. Every node gets the
/// same arithmetic, however many threads there are.
template <class Work>
void forEachNodeRange(std::ptrdiff_t nodes, std::ptrdiff_t reach, const Work& work) {

    constexpr std::ptrdiff_t nodesInLine = 16; // of the cache, in single precision
    const auto inLines = [](std::ptrdiff_t count) {
        return (count + nodesInLine - 1) / nodesInLine * nodesInLine;
    };
    const std::ptrdiff_t seam = inLines(reach);
    const std::ptrdiff_t count =
        std::min<std::ptrdiff_t>(threadsInUse(), nodes / std::max(fewestNodesInRange, 4 * seam));
    if (count < 2) {
        work(NodeRange{0, 0, nodes});
        return;
    }
    const auto startOf = [&](std::ptrdiff_t range) { return inLines(nodes * range / count); };
    forEachInParallel(count, [&](std::size_t task) {
        const auto range = static_cast<std::ptrdiff_t>(task);
        work(NodeRange{startOf(range), startOf(range) + (range > 0 ? seam : 0),
                       std::min(startOf(range + 1), nodes)});
    });
    for (std::ptrdiff_t range = 1; seam > 0 && range < count; ++range) {
        work(NodeRange{startOf(range), startOf(range), startOf(range) + seam});
    }
}

} // namespace polhode
