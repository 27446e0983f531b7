#pragma once

#include "physics/run/replay/history.h"
#include "physics/run/replay/memory_budget.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace polhode {

/// Paces a simulation against real time and takes its samples. The pace decides only when a tick is
/// taken, never what it does, so a run is the same at every speed. Playing on after a rewind
/// replays the history, and emits no sample twice.
class Playback {
public:
    explicit Playback(Simulation start, MemoryBudget budget = {});

    void setBudget(MemoryBudget budget) { history_.setBudget(budget.history(), now_); }

    /// Simulated seconds for each real one; may be infinite.
    void setSpeed(double speed) { speed_ = speed; }
    void play();
    void pause();
    /// Goes to `time` as fast as it can, and pauses. Playing always heeds a stop, and goes on from
    /// it when it is asked again.
    void runTo(double time, Stops stops = Stops::Heed);
    /// Goes to the next sample, or in slow motion to the next tick, and pauses.
    void step();
    void stepBack();
    /// Pauses at the tick of the history nearest to `time`, in place of any earlier seek.
    void seek(double time);
    /// After a rewind this branches the run: the later history is discarded, any grab is released,
    /// and the latest scene is applied. An edit of only names, appearance or view does not branch.
    /// Throws `InputError`, and then nothing has changed.
    void apply(const Command& command);

    bool isPaused() const { return mode_ == Mode::Paused && !isRewinding(); }
    /// Whether it is still replaying from a checkpoint to a seek's target, with no frame to show.
    bool isRewinding() const { return now_.simulation.tick() < soughtTick_; }
    Reach reach() const { return history_.reach(); }
    /// Real time has passed, so more ticks may be due.
    void elapse(double seconds);
    /// Takes one tick if one is due, and says whether it did. Throws `DivergenceError`.
    bool advance();

    /// After a `DivergenceError`, which leaves a tick half taken: pauses at the last whole one.
    void rollBack();

    /// The state to show, which in slow motion lies between two ticks.
    Frame frame() const;
    std::vector<Frame> takeSamples();
    /// The earliest time at which the run has branched since the last call. The caller must discard
    /// any samples after that time that it took before the branch.
    std::optional<double> takeBranch();

private:
    enum class Mode { Paused, Playing, Seeking };

    void tick();
    bool pausesAtStop(double until);
    void restore(std::int64_t tick);
    void sampleIfDue(bool isNew);
    void branch(const Command& command);
    void carryOut(const Command& command);
    double stepsPerSecond() const;
    double nextTickTime() const;

    RunSnapshot now_;
    History history_;
    std::shared_ptr<const Scene> latestScene_;
    std::int64_t soughtTick_ = 0;
    std::optional<double> branch_;
    Mode mode_ = Mode::Paused;
    double speed_ = 1;
    double due_ = 0;   ///< the time that the run should have reached
    double shown_ = 0; ///< the time on show, from the present tick up to the next
    std::vector<Frame> samples_;
    Stops stops_ = Stops::Heed;
    double stopsAfter_ = -infinity; ///< an earlier stop has been shown, or rewound past
    std::optional<Frame> stop_;     ///< while it is paused at one
};

} // namespace polhode
