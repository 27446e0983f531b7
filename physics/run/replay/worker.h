#pragma once

#include "physics/core/error.h"
#include "physics/run/replay/playback.h"

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

namespace polhode {

/// The worker's output since the last `collect`.
struct Delivery {
    std::shared_ptr<const Frame> frame; ///< the latest; null if there is no new one
    std::vector<Frame> samples;         ///< every one, in order
    std::optional<double> branch;       ///< discard earlier deliveries' samples after this time
    std::optional<Reach> reach;         ///< the latest, if there is a new one
    std::string error;    ///< why a command was refused, or why the run paused or stopped
    bool stopped = false; ///< the run has failed (out of memory, say) and needs a restart
    bool idle = false;    ///< paused, with every request carried out
};

/// Owns a run on a thread of its own. Requests queue up and apply between ticks; the lock guards
/// only the queue and the delivery, so no call waits for a tick.
class Worker {
public:
    using Request = std::function<void(Playback&)>;
    /// Real time in seconds. It is read on the worker's thread, with no lock held.
    using Clock = std::function<double()>;

    static double steadyClock();

    explicit Worker(Clock clock = steadyClock);

    /// Goes on from `start`, paused and at speed 1. Nothing of the old run is delivered any more.
    void restart(Simulation start, MemoryBudget budget = {});
    void post(Request request);
    /// Takes the place of a seek that is still waiting. No frame from before it is delivered.
    void seek(double time);
    Delivery collect();

private:
    struct Inbox {
        std::optional<Simulation> start;
        MemoryBudget budget;
        std::vector<Request> requests;
        bool seeks = false;
        bool endsWithSeek = false;
        bool empty() const { return !start && requests.empty(); }
    };

    void work(const std::stop_token& stop);
    Inbox awaitWork(const std::stop_token& stop, bool behind);
    void carryOut(Inbox inbox, Delivery& made);
    double slice() const;
    bool advanceSlice(Delivery& made);
    void rollBack(const std::string& cause, Delivery& made);
    void deliver(Delivery made);

    // The worker's thread alone touches these.
    Clock clock_;
    double lastReading_ = 0;
    double frameCost_ = 0; ///< the time that the last one took to make (s)
    std::optional<Playback> playback_;

    std::mutex mutex_;
    std::condition_variable_any wake_;
    Inbox inbox_;
    Delivery outbox_{.idle = true};
    std::size_t outboxBytes_ = 0;
    /// The run waits while the outbox is larger.
    std::size_t outboxLimit_ = MemoryBudget().transit();

    std::jthread thread_; ///< last, so that it ends before the rest is destroyed
};

} // namespace polhode
