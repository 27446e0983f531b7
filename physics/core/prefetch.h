#pragma once

#include "physics/core/simd.h"

#include <algorithm>
#include <cstddef>
#include <span>

namespace polhode {

inline constexpr std::size_t cacheLine = 64;

/// Prefetches the first `Bytes` of an object. A large pile of bodies does not fit the cache, and
/// the hardware cannot predict the order in which it is read.
template <class Object, std::size_t Bytes = sizeof(Object)>
POLHODE_INLINE void prefetch(const Object& object) {
    constexpr std::size_t end = Bytes + cacheLine - std::min(alignof(Object), cacheLine);
#pragma GCC unroll 64
    for (std::size_t offset = 0; offset < end; offset += cacheLine) {
        __builtin_prefetch(reinterpret_cast<const char*>(&object) + std::min(offset, Bytes - 1));
    }
    // g++ takes a function that only prefetches to have no effect, and drops every call to it.
    asm volatile("");
}

/// Prefetches the range [from, until).
POLHODE_INLINE void prefetchBetween(const void* from, const void* until) {
    for (const auto* line = static_cast<const char*>(from); line < until; line += cacheLine) {
        __builtin_prefetch(line, 0, 2);
    }
    __builtin_prefetch(static_cast<const char*>(until) - 1, 0, 2);
    asm volatile("");
}

/// Prefetches the first few entries of a list. The hardware prefetcher follows with the rest.
template <class Entry>
POLHODE_INLINE void prefetchStart(std::span<const Entry> list) {
    constexpr std::size_t mostEntries = 8;
    for (const Entry& entry : list.first(std::min(list.size(), mostEntries))) {
        prefetch<Entry, 1>(entry);
    }
}

} // namespace polhode
