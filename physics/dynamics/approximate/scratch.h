#pragma once

#include "physics/system/system.h"

#include <cstddef>
#include <vector>

namespace polhode {

/// Allocates whole pages. That leaves no hole in the heap when a list grows, and a long list gets
/// huge pages, which avoids TLB misses.
template <class Entry>
struct PageAllocator {
    using value_type = Entry;

    Entry* allocate(std::size_t count) {
        return static_cast<Entry*>(os::allocatePages(count * sizeof(Entry)));
    }
    void deallocate(Entry* entries, std::size_t count) {
        os::freePages(entries, count * sizeof(Entry));
    }

    bool operator==(const PageAllocator&) const = default;
};

/// A list that is written afresh in each stride.
template <class Entry>
using Scratch = std::vector<Entry, PageAllocator<Entry>>;

/// Resizes, and discards the contents if it must reallocate. Capacity that is never touched takes
/// no physical memory.
template <class List>
void resizeScratch(List& list, std::size_t size) {
    if (size > list.capacity()) {
        list = List();
        list.reserve(4 * size);
    }
    list.resize(size);
}

/// Whether a list is worth freeing. A heap that has settled needs far less of some than it did as
/// it fell. Short ones stay, or they would be made anew in every stride.
inline bool isMostlyUnused(std::size_t used, std::size_t capacity) {
    constexpr std::size_t fewEntries = 8;
    return capacity > 4 * used + fewEntries;
}

template <class Entry>
void clearAndTrim(std::vector<Entry>& list) {
    if (isMostlyUnused(list.size(), list.capacity())) {
        list = std::vector<Entry>();
    }
    list.clear();
}

} // namespace polhode
