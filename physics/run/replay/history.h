#pragma once

#include "physics/run/simulation/simulation.h"

#include <cstddef>
#include <cstdint>
#include <deque>

namespace polhode {

/// How much of a run can be gone back to. Times are in seconds.
struct Reach {
    double earliest = 0;      ///< above 0 once old commands have been forgotten
    double end = 0;           ///< the furthest that the run has come
    double longestReplay = 0; ///< between checkpoints; 0 until they have been thinned
    std::size_t bytes = 0;
};

/// A run at some point of its history.
struct Moment {
    Simulation simulation;
    std::size_t commandsDone = 0; ///< since the start of the run
    bool handIsOn = false;        ///< the last of the hand's commands was not `LetGo`

    /// Throws `InputError`, and then nothing has changed.
    void apply(const Command& command);
};

/// Checkpoints and a log of commands, from which any tick of a run follows bit for bit. To stay
/// within its budget it thins the checkpoints evenly, which only makes a replay longer. Commands
/// cannot be thinned, so when they fill their half of it the oldest part of the run is forgotten.
class History {
public:
    History(const Moment& start, std::size_t budget);

    void setBudget(std::size_t budget, const Moment& present);

    /// The run has come to a tick that it had not reached before.
    void extend(const Moment& present);
    /// `present` has just applied `command`, at the end of the history.
    void log(const Command& command, const Moment& present);
    /// Adds a command at the end, for a replay to apply when it gets there.
    void schedule(Command command, std::size_t sceneBytes);
    /// Drops all that comes after `present`.
    void cut(const Moment& present);

    /// The last checkpoint at or before a tick that is within reach.
    const Moment& checkpointFor(std::int64_t tick) const;
    /// Applies the commands that were logged at the moment's tick, and that it has not yet done.
    void replayCommands(Moment& moment) const;

    std::int64_t firstTick() const { return checkpoints_.front().simulation.tick(); }
    std::int64_t lastTick() const { return lastTick_; }
    Reach reach() const;

private:
    struct Entry {
        std::int64_t tick = 0;
        Command command;
        std::size_t bytes = 0;
    };

    void addCheckpoint(const Moment& moment);
    void keepWithinBudget(const Moment& present);
    void thinCheckpoints();
    void forgetOldest(const Moment& present);

    std::deque<Moment> checkpoints_; ///< never empty
    std::deque<Entry> log_;          ///< from the first checkpoint on
    std::size_t budget_;
    std::size_t checkpointBytes_ = 0;
    std::size_t logBytes_ = 0;
    std::int64_t spacing_; ///< ticks
    std::int64_t lastTick_;
};

} // namespace polhode
