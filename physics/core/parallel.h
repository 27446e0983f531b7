#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

namespace polhode {

/// The cores that this process may use, which a batch system can limit.
int coreCount();

/// How many threads the calling thread's parallel loops may use from now on; 0 for every core. It
/// is 1 at first, which suits a study that already has a run on each core.
void useThreads(int count);
int threadsInUse();

/// Calls `work` for each index below `count`. The calls must be independent, so that the result is
/// the same on any number of threads. Each thread gets one unbroken range, the same one each time.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work);

/// Calls `work(lane, index)` for tasks of uneven cost, each on the first thread that is free. Calls
/// in one lane never overlap, so each lane can have its own scratch memory. If several throw, the
/// error of the lowest index is the one passed on, as it is on one thread.
void forEachTask(std::size_t count, std::size_t lanes,
                 const std::function<void(std::size_t, std::size_t)>& work);

/// The same as `forEachInParallel`, in chunks whose size is fixed: `work(chunk, from, until)`.
template <class Work>
void forEachChunk(std::size_t count, std::size_t chunkSize, const Work& work) {
    const auto takeChunk = [&](std::size_t chunk) {
        work(chunk, chunk * chunkSize, std::min(count, (chunk + 1) * chunkSize));
    };
    if (count > chunkSize) {
        forEachInParallel((count + chunkSize - 1) / chunkSize, std::cref(takeChunk));
    } else if (count > 0) {
        takeChunk(0);
    }
}

/// Calls `work(index)` for many cheap items. A count that fits one chunk stays on the calling
/// thread.
template <class Work>
void forEachItem(std::size_t count, const Work& work) {
    constexpr std::size_t itemsInChunk = 256;
    forEachChunk(count, itemsInChunk, [&](std::size_t, std::size_t from, std::size_t until) {
        for (std::size_t i = from; i < until; ++i) {
            work(i);
        }
    });
}

} // namespace polhode
