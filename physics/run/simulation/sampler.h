#pragma once

#include "physics/run/simulation/running_scene.h"
#include "physics/scene/frame/frame.h"

namespace polhode {

/// Turns the states of a run into frames. It remembers what a frame needs beside its own state.
class Sampler {
public:
    /// No step has led to the start, so this gives it the forces and accelerations of a moment
    /// later.
    void prime(RunningScene& run);
    void omitForces() { withForces_ = false; }

    Frame frameAt(const RunningScene& run, const RunInstant& seen) const;
    /// Gives a frame the mean contact forces since the last one that was passed here.
    void averageForces(const State& sampled, Frame& frame);

    std::size_t bytes() const;

private:
    bool withForces_ = true;
    std::vector<ForceSample> startForces_;
    // Where the last sample left off.
    double sampleTime_ = 0;
    std::vector<std::pair<Id, ContactLoad>> sampleImpulses_;
};

} // namespace polhode
