#pragma once

#include "physics/run/simulation.h"

#include <vector>

namespace polhode {

/// Paces a simulation against real time and takes its samples. The pace decides only when a tick
/// is taken, never what it does, so a run is the same at every speed.
class Playback {
public:
    explicit Playback(Simulation start);

    /// Simulated seconds for each real one; may be infinite.
    void setSpeed(double speed) { speed_ = speed; }
    void play();
    void pause();
    /// Goes to `time` as fast as it can, and pauses.
    void runTo(double time);
    /// Goes to the next sample, or in slow motion to the next tick, and pauses.
    void step();
    void apply(const Command& command);

    bool isPaused() const { return mode_ == Mode::Paused; }
    /// Real time has passed, so more ticks may be due.
    void elapse(double seconds);
    /// Takes one tick if one is due, and says whether it did. Throws `DivergenceError`.
    bool advance();

    /// The state to show, which in slow motion lies between two ticks.
    Frame frame() const;
    std::vector<Frame> takeSamples();

private:
    enum class Mode { Paused, Playing, Seeking };

    void sampleIfDue();
    double nextTickTime() const;

    Simulation simulation_;
    Mode mode_ = Mode::Paused;
    double speed_ = 1;
    double due_ = 0;   ///< the time that the run should have reached
    double shown_ = 0; ///< from the present tick up to the next
    std::vector<Frame> samples_;
};

} // namespace polhode
