#include "physics/core/parallel.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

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

} // namespace polhode
