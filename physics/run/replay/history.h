#pragma once

#include "physics/run/simulation/simulation.h"

#include <cstddef>
#include <cstdint>
#include <deque>

namespace polhode {

/// The range of a run that can be rewound to. Times are in seconds.
struct Reach {
    double earliest = 0;      ///< above 0 once old commands have been forgotten
    double end = 0;           ///< the furthest that the run has come
    double longestReplay = 0; ///< between checkpoints; 0 until they have been thinned
    std::size_t bytes = 0;
};

/// A run at some point of its history.
struct RunSnapshot {
    Simulation simulation;
    std::size_t commandsDone = 0; ///< since the start of the run
    bool handIsOn = false;        ///< the user is grabbing, pushing or blowing: no `LetGo` yet

    /// Throws `InputError`, and then nothing has changed.
    void apply(const Command& command);
};

/// The initial spacing of checkpoints, in ticks. Replaying this many takes less than one display
/// frame in all but crowded scenes.
inline constexpr std::int64_t closestCheckpoints = 100;

/// Checkpoints and a log of commands, from which any tick of a run can be replayed bit for bit. To
/// stay within its budget it thins the checkpoints evenly, which only makes a replay longer.
/// Commands cannot be thinned, so when they fill half the budget the oldest part of the run is
/// dropped.
class History {
public:
    History(const RunSnapshot& start, std::size_t budget);

    void setBudget(std::size_t budget, const RunSnapshot& present);

    /// The run has come to a tick that it had not reached before.
    void extend(const RunSnapshot& present);
    /// `present` has just applied `command`, at the end of the history.
    void log(const Command& command, const RunSnapshot& present);
    /// Adds a command at the end, for a replay to apply when it gets there.
    void schedule(Command command, std::size_t sceneBytes);
    /// Drops all that comes after `present`.
    void cut(const RunSnapshot& present);

    /// The last checkpoint at or before a tick that is within reach.
    const RunSnapshot& checkpointFor(std::int64_t tick) const;
    /// Applies the logged commands at the snapshot's tick that it has not yet applied.
    void replayCommands(RunSnapshot& snapshot) const;

    std::int64_t firstTick() const { return checkpoints_.front().simulation.tick(); }
    std::int64_t lastTick() const { return lastTick_; }
    Reach reach() const;

private:
    struct Entry {
        std::int64_t tick = 0;
        Command command;
        std::size_t bytes = 0;
    };

    void addCheckpoint(const RunSnapshot& snapshot);
    void keepWithinBudget(const RunSnapshot& present);
    void thinCheckpoints();
    void forgetOldest(const RunSnapshot& present);

    std::deque<RunSnapshot> checkpoints_; ///< never empty
    std::deque<Entry> log_;               ///< from the first checkpoint on
    std::size_t budget_;
    std::size_t checkpointBytes_ = 0;
    std::size_t logBytes_ = 0;
    std::int64_t spacing_ = closestCheckpoints; ///< ticks
    std::int64_t lastTick_;
};

} // namespace polhode
