#pragma once

#include "physics/core/parallel.h"

#include <algorithm>
#include <cstddef>

namespace polhode {

/// How many lanes of `forEachTask` to give some islands. The largest keeps one thread busy, so
/// others are worth waking only if the sizes of the rest add up to `fewestToShare`.
template <class SizeOf>
std::size_t lanesForIslands(std::size_t count, std::size_t fewestToShare, const SizeOf& sizeOf) {
    std::size_t all = 0;
    std::size_t largest = 0;
    for (std::size_t island = 0; island < count; ++island) {
        const std::size_t size = sizeOf(island);
        all += size;
        largest = std::max(largest, size);
    }
    return all - largest >= fewestToShare ? threadsInUse() : 1;
}

} // namespace polhode
