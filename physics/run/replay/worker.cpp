#include "physics/run/replay/worker.h"

#include "physics/core/parallel.h"
#include "physics/run/replay/recording.h"

#include <algorithm>
#include <chrono>
#include <exception>
#include <new>
#include <utility>

namespace polhode {

namespace {

// The time between deliveries (s) is well under one display frame, so that motion looks smooth.
// Where a frame is costly to make, it is lengthened to this multiple of that cost.
constexpr double shortestSlice = 0.004;
constexpr double longestSlice = 0.016;
constexpr double sliceForFrameCost = 10;

const char* const outOfMemory = "memory ran out";

} // namespace

double Worker::steadyClock() {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double>(now).count();
}

Worker::Worker(Clock clock)
    : clock_(std::move(clock)), thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Worker::restart(Simulation start, MemoryBudget budget) {
    const std::scoped_lock lock(mutex_);
    inbox_ = {std::move(start), budget};
    outboxLimit_ = budget.transit();
    outbox_ = {};
    outboxBytes_ = 0;
    wake_.notify_one();
}

void Worker::post(Request request) {
    const std::scoped_lock lock(mutex_);
    inbox_.requests.push_back(std::move(request));
    inbox_.endsWithSeek = false;
    outbox_.idle = false;
    wake_.notify_one();
}

void Worker::seek(double time) {
    const std::scoped_lock lock(mutex_);
    if (inbox_.endsWithSeek) {
        inbox_.requests.pop_back();
    }
    inbox_.requests.emplace_back([time](Playback& playback) { playback.seek(time); });
    inbox_.seeks = inbox_.endsWithSeek = true;
    outbox_.frame.reset();
    outbox_.idle = false;
    wake_.notify_one();
}

Delivery Worker::collect() {
    const std::scoped_lock lock(mutex_);
    outboxBytes_ = 0;
    wake_.notify_one();
    return std::exchange(outbox_, {.stopped = outbox_.stopped, .idle = outbox_.idle});
}

void Worker::work(const std::stop_token& stop) {
    // A core is left for drawing.
    useThreads(std::max(coreCount() - 1, 1));
    bool behind = false;
    while (true) {
        Inbox inbox = awaitWork(stop, behind);
        if (stop.stop_requested()) {
            return;
        }
        Delivery made;
        try {
            carryOut(std::move(inbox), made);
            behind = playback_ && advanceSlice(made);
        } catch (const std::exception& failure) {
            made.error = failure.what();
            made.stopped = true;
        }
        if (playback_) {
            made.samples = playback_->takeSamples();
            made.branch = playback_->takeBranch();
            made.reach = playback_->reach();
        }
        if (made.stopped) {
            playback_.reset();
        }
        made.idle = !playback_ || playback_->isPaused();
        deliver(std::move(made));
    }
}

Worker::Inbox Worker::awaitWork(const std::stop_token& stop, bool behind) {
    const bool running = playback_ && !playback_->isPaused();
    std::unique_lock lock(mutex_);
    if (running && !behind) {
        wake_.wait_for(lock, stop, std::chrono::duration<double>(slice()),
                       [this] { return !inbox_.empty(); });
    }
    wake_.wait(lock, stop,
               [&] { return !inbox_.empty() || (running && outboxBytes_ < outboxLimit_); });
    return std::exchange(inbox_, {});
}

void Worker::carryOut(Inbox inbox, Delivery& made) {
    if (inbox.start) {
        playback_.emplace(std::move(*inbox.start), inbox.budget);
    }
    if (!playback_) {
        return;
    }
    // Before the requests, so that a play request does not try to catch up on the paused time.
    const double now = clock_();
    playback_->elapse(now - std::exchange(lastReading_, now));
    for (const Request& request : inbox.requests) {
        try {
            request(*playback_);
        } catch (const InputError& refusal) {
            made.error = refusal.what();
        } catch (const DivergenceError& failure) {
            rollBack(failure.what(), made);
        } catch (const std::bad_alloc&) {
            rollBack(outOfMemory, made);
        }
    }
}

double Worker::slice() const {
    return std::clamp(sliceForFrameCost * frameCost_, shortestSlice, longestSlice);
}

/// Says whether ticks are still due.
bool Worker::advanceSlice(Delivery& made) {
    const auto show = [&] {
        if (!playback_->isRewinding()) {
            const double start = steadyClock();
            made.frame = std::make_shared<const Frame>(playback_->frame());
            frameCost_ = steadyClock() - start;
        }
    };
    try {
        bool behind = false;
        while (!behind && playback_->advance()) {
            behind = clock_() - lastReading_ > slice();
        }
        show();
        return behind;
    } catch (const DivergenceError& failure) {
        rollBack(failure.what(), made);
    } catch (const std::bad_alloc&) {
        rollBack(outOfMemory, made);
    }
    show();
    return true;
}

void Worker::rollBack(const std::string& cause, Delivery& made) {
    made.error = cause + "; the run is paused at its last good state";
    playback_->rollBack();
}

void Worker::deliver(Delivery made) {
    const std::scoped_lock lock(mutex_);
    if (inbox_.start) {
        return;
    }
    if (made.frame && !inbox_.seeks) {
        outbox_.frame = std::move(made.frame);
    }
    if (made.reach) {
        outbox_.reach = made.reach;
    }
    if (made.branch) {
        const double time = *made.branch;
        std::erase_if(outbox_.samples, [time](const Frame& sample) { return sample.time > time; });
        outbox_.branch = std::min(outbox_.branch.value_or(time), time);
    }
    for (Frame& sample : made.samples) {
        outboxBytes_ += bytesOf(sample);
        outbox_.samples.push_back(std::move(sample));
    }
    if (!made.error.empty()) {
        outbox_.error = std::move(made.error);
    }
    outbox_.stopped = outbox_.stopped || made.stopped;
    outbox_.idle = made.idle && inbox_.empty();
}

} // namespace polhode
