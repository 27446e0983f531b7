#include "physics/core/parallel.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <mutex>
#include <optional>

namespace polhode {
namespace {

thread_local int threadLimit = 1;

} // namespace

int coreCount() {
    static const int cores = tbb::info::default_concurrency();
    return cores;
}

void useThreads(int count) {
    threadLimit = count;
}

int threadsInUse() {
    return threadLimit > 0 ? std::min(threadLimit, coreCount()) : coreCount();
}

void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count < 2 || threadLimit == 1) {
        for (std::size_t i = 0; i < count; ++i) {
            work(i);
        }
        return;
    }
    const int threads = threadsInUse();
    thread_local std::optional<tbb::task_arena> arena;
    if (!arena || arena->max_concurrency() != threads) {
        arena.emplace(threads);
    }
    arena->execute(
        [&] { tbb::parallel_for(std::size_t{0}, count, work, tbb::static_partitioner()); });
}

void forEachTask(std::size_t count, std::size_t lanes,
                 const std::function<void(std::size_t, std::size_t)>& work) {
    // Tasks are claimed in this many runs for each lane: few enough to cost little, and enough to
    // even out the load.
    constexpr std::size_t runsInLane = 16;
    const std::size_t run = 1 + count / (runsInLane * lanes);
    std::atomic<std::size_t> next = 0;
    std::mutex guard;
    std::size_t failedAt = count;
    std::exception_ptr failure;
    forEachInParallel(std::min(lanes, count), [&](std::size_t lane) {
        for (std::size_t from = next.fetch_add(run); from < count; from = next.fetch_add(run)) {
            for (std::size_t i = from; i < std::min(from + run, count); ++i) {
                try {
                    work(lane, i);
                } catch (...) {
                    const std::scoped_lock lock(guard);
                    if (i < failedAt) {
                        failedAt = i;
                        failure = std::current_exception();
                    }
                    return;
                }
            }
        }
    });
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace polhode
