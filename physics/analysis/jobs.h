#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace polhode {

/// How the independent runs of a study are carried out. None of it changes a result.
struct JobOptions {
    int threads = 0; ///< 0 for every core
    std::stop_token stop;
};

/// Calls `work` for each index below `count`, on several threads, and `done` for each finished one
/// in order of index, never two at once. The token that `work` is given also stops when an earlier
/// job has thrown; the exception of the lowest index is then rethrown. After a stop, `done` has had
/// an unbroken run of indices from 0.
void runJobs(std::size_t count, const JobOptions& options,
             const std::function<void(std::size_t, const std::stop_token&)>& work,
             const std::function<void(std::size_t)>& done);

} // namespace polhode
