#pragma once

#include "physics/core/simd.h"

#include <algorithm>
#include <cstddef>

namespace polhode {

/// Sends for an object ahead of its use. A large heap does not fit the cache, and the processor
/// cannot foresee the order in which it is read.
template <class Object, std::size_t Bytes = sizeof(Object)>
POLHODE_INLINE void prefetch(const Object& object) {
    constexpr std::size_t cacheLine = 64;
    constexpr std::size_t end = Bytes + cacheLine - std::min(alignof(Object), cacheLine);
#pragma GCC unroll 64
    for (std::size_t offset = 0; offset < end; offset += cacheLine) {
        __builtin_prefetch(reinterpret_cast<const char*>(&object) + std::min(offset, Bytes - 1));
    }
}

} // namespace polhode
