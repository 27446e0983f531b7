#include "physics/analysis/jobs.h"

#include "physics/core/parallel.h"

#include <algorithm>
#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <thread>
#include <vector>

namespace polhode {
namespace {

/// More than any machine has cores, and fewer than a process may start.
constexpr std::size_t mostJobThreads = 1024;

/// Hands out indices in order, and puts what is finished back in order.
class JobQueue {
public:
    struct Job {
        std::size_t index = 0;
        std::stop_token stop;
    };

    explicit JobQueue(std::size_t count) : end_(count) {}

    std::optional<Job> take() {
        const std::scoped_lock lock(mutex_);
        if (taken_ >= end_) {
            return std::nullopt;
        }
        const std::size_t index = taken_++;
        return Job{index, running_[index].get_token()};
    }

    void finish(std::size_t index, const std::function<void(std::size_t)>& done) {
        const std::scoped_lock inTurn(reporting_);
        finished_.insert(index);
        while (retire(index) > reported_ && finished_.erase(reported_) > 0) {
            try {
                done(reported_);
            } catch (...) {
                cutAt(reported_, std::current_exception());
            }
            ++reported_;
        }
    }

    /// Gives up this job and all later ones. Earlier ones go on, so that the failure that is
    /// reported does not depend on the number of threads.
    void cutAt(std::size_t index, const std::exception_ptr& failure) {
        const std::scoped_lock lock(mutex_);
        if (index >= end_) {
            return;
        }
        end_ = index;
        failure_ = failure ? failure : failure_;
        for (auto job = running_.lower_bound(index); job != running_.end(); ++job) {
            job->second.request_stop();
        }
    }

    void rethrowFailure() {
        const std::scoped_lock lock(mutex_);
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

private:
    /// Marks a job as no longer running, and returns the index past the last job that is still
    /// wanted.
    std::size_t retire(std::size_t index) {
        const std::scoped_lock lock(mutex_);
        running_.erase(index);
        return end_;
    }

    std::mutex mutex_;
    std::size_t taken_ = 0;
    std::size_t end_;
    std::map<std::size_t, std::stop_source> running_;
    std::exception_ptr failure_;

    // A lock of their own, so that `done` may ask for a stop.
    std::mutex reporting_;
    std::size_t reported_ = 0;
    std::set<std::size_t> finished_;
};

} // namespace

void runJobs(std::size_t count, const JobOptions& options,
             const std::function<void(std::size_t, const std::stop_token&)>& work,
             const std::function<void(std::size_t)>& done) {
    JobQueue queue(count);
    const std::stop_callback onStop(options.stop, [&] { queue.cutAt(0, nullptr); });
    const auto serve = [&] {
        while (const auto job = queue.take()) {
            try {
                work(job->index, job->stop);
                queue.finish(job->index, done);
            } catch (...) {
                queue.cutAt(job->index, std::current_exception());
            }
        }
    };
    const auto wanted =
        static_cast<std::size_t>(options.threads > 0 ? options.threads : coreCount());
    // A run on one of these threads stays single-threaded, so the cores are not oversubscribed.
    std::vector<std::jthread> threads;
    while (threads.size() < std::clamp<std::size_t>(std::min(wanted, count), 1, mostJobThreads)) {
        threads.emplace_back(serve);
    }
    threads.clear();
    queue.rethrowFailure();
}

} // namespace polhode
