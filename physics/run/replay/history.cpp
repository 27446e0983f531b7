#include "physics/run/replay/history.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace polhode {

namespace {

double secondsOfTicks(std::int64_t ticks) {
    return static_cast<double>(ticks) / Simulation::ticksPerSecond;
}

} // namespace

void RunSnapshot::apply(const Command& command) {
    simulation.apply(command);
    ++commandsDone;
    if (std::holds_alternative<Grab>(command) || std::holds_alternative<Push>(command) ||
        std::holds_alternative<HoldNode>(command) || std::holds_alternative<Blow>(command)) {
        handIsOn = true;
    } else if (std::holds_alternative<LetGo>(command)) {
        handIsOn = false;
    }
}

History::History(const RunSnapshot& start, std::size_t budget)
    : budget_(budget), lastTick_(start.simulation.tick()) {
    addCheckpoint(start);
}

void History::setBudget(std::size_t budget, const RunSnapshot& present) {
    budget_ = budget;
    keepWithinBudget(present);
}

void History::extend(const RunSnapshot& present) {
    lastTick_ = present.simulation.tick();
    if (lastTick_ % spacing_ == 0) {
        addCheckpoint(present);
        keepWithinBudget(present);
    }
}

void History::log(const Command& command, const RunSnapshot& present) {
    const bool edits = std::holds_alternative<ReplaceScene>(command);
    schedule(command, edits ? present.simulation.sceneBytes() : 0);
    keepWithinBudget(present);
}

void History::schedule(Command command, std::size_t sceneBytes) {
    log_.push_back({lastTick_, std::move(command), sizeof(Entry) + sceneBytes});
    logBytes_ += log_.back().bytes;
}

void History::cut(const RunSnapshot& present) {
    lastTick_ = present.simulation.tick();
    while (checkpoints_.back().simulation.tick() > lastTick_) {
        checkpointBytes_ -= checkpoints_.back().simulation.stateBytes();
        checkpoints_.pop_back();
    }
    while (!log_.empty() && log_.back().tick > lastTick_) {
        logBytes_ -= log_.back().bytes;
        log_.pop_back();
    }
}

const RunSnapshot& History::checkpointFor(std::int64_t tick) const {
    return *std::prev(
        std::ranges::upper_bound(checkpoints_, tick, {}, [](const RunSnapshot& snapshot) {
            return snapshot.simulation.tick();
        }));
}

void History::replayCommands(RunSnapshot& snapshot) const {
    for (std::size_t next = snapshot.commandsDone - checkpoints_.front().commandsDone;
         next < log_.size() && log_[next].tick == snapshot.simulation.tick(); ++next) {
        snapshot.apply(log_[next].command);
    }
}

Reach History::reach() const {
    return {secondsOfTicks(firstTick()), secondsOfTicks(lastTick_),
            spacing_ > closestCheckpoints ? secondsOfTicks(spacing_) : 0,
            checkpointBytes_ + logBytes_};
}

void History::addCheckpoint(const RunSnapshot& snapshot) {
    checkpointBytes_ += checkpoints_.emplace_back(snapshot).simulation.stateBytes();
}

void History::keepWithinBudget(const RunSnapshot& present) {
    // Drop commands only at the end of the history, since a replay in progress still needs them.
    const bool atEnd = present.simulation.tick() == lastTick_;
    while (atEnd && logBytes_ > budget_ / 2) {
        forgetOldest(present);
    }
    while (checkpointBytes_ > budget_ / 2 && checkpoints_.size() > 1) {
        thinCheckpoints();
    }
}

void History::thinCheckpoints() {
    spacing_ *= 2;
    const std::int64_t first = firstTick();
    const auto dropped = std::ranges::remove_if(
        std::next(checkpoints_.begin()), checkpoints_.end(), [&](const RunSnapshot& snapshot) {
            const std::int64_t tick = snapshot.simulation.tick();
            const bool drop = tick % spacing_ != 0 || tick == first;
            checkpointBytes_ -= drop ? snapshot.simulation.stateBytes() : 0;
            return drop;
        });
    checkpoints_.erase(dropped.begin(), dropped.end());
}

void History::forgetOldest(const RunSnapshot& present) {
    if (checkpoints_.size() == 1) {
        addCheckpoint(present);
    }
    for (auto count = checkpoints_[1].commandsDone - checkpoints_[0].commandsDone; count > 0;
         --count) {
        logBytes_ -= log_.front().bytes;
        log_.pop_front();
    }
    checkpointBytes_ -= checkpoints_.front().simulation.stateBytes();
    checkpoints_.pop_front();
}

} // namespace polhode
