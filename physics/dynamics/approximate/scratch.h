#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <vector>

namespace polhode {

/// Maps whole pages. They leave no hole in the heap when a list outgrows them, and a long list
/// gets huge ones, so that sweeping it does not wait for the page tables.
template <class Entry>
struct PageAllocator {
    using value_type = Entry;

    Entry* allocate(std::size_t count) {
        const std::size_t bytes = count * sizeof(Entry);
        void* pages =
            mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (pages == MAP_FAILED) {
            throw std::bad_alloc();
        }
        madvise(pages, bytes, MADV_HUGEPAGE); // only advice, so a refusal does no harm
        return static_cast<Entry*>(pages);
    }
    void deallocate(Entry* entries, std::size_t count) { munmap(entries, count * sizeof(Entry)); }

    bool operator==(const PageAllocator&) const = default;
};

/// A list that is written afresh in each stride.
template <class Entry>
using Scratch = std::vector<Entry, PageAllocator<Entry>>;

/// It copies nothing as it grows, and room that is never used takes no memory.
template <class List>
void resizeScratch(List& list, std::size_t size) {
    if (size > list.capacity()) {
        list = List();
        list.reserve(2 * size);
    }
    list.resize(size);
}

} // namespace polhode
