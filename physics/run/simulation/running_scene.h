#pragma once

#include "physics/core/error.h"
#include "physics/dynamics/step/workspace.h"
#include "physics/run/battle/referee.h"
#include "physics/run/simulation/command.h"
#include "physics/run/watch/precession_gauge.h"
#include "physics/run/watch/watch.h"

namespace polhode {

/// A workspace that is made when it is first needed, so that a checkpoint never has one.
class OwnWorkspace {
public:
    OwnWorkspace() = default;
    OwnWorkspace(const OwnWorkspace& /*other*/) {}
    OwnWorkspace& operator=(const OwnWorkspace&) = delete;

    Workspace& operator()() const {
        if (!workspace_) {
            workspace_ = std::make_unique<Workspace>();
        }
        return *workspace_;
    }

    void release() { workspace_.reset(); }

private:
    mutable std::unique_ptr<Workspace> workspace_;
};

/// An instant of a run, which may lie between two ticks.
struct RunInstant {
    double time = 0;
    State state;
    std::vector<GateSample> gates;
    bool isStop = false;
};

/// A compiled scene and its present state: all that the future of a run depends on.
struct RunningScene {
    std::shared_ptr<const Model> model;
    State state;
    OwnWorkspace workspace;
    Referee referee;
    const MeshData* standIn = nullptr; ///< for a model that is missing; it forbids stepping
    std::optional<Vec3> gust;          ///< the wind that the user is blowing

    std::vector<Id> brokenJoints;
    Watch watch;
    PrecessionGauge precession;
    std::shared_ptr<const RunInstant> stop; ///< if the stop condition turned true in the last tick

    void start(std::shared_ptr<const Scene> scene);
    void step();
    /// Goes on under an edited scene.
    void replace(std::shared_ptr<const Scene> scene);

    /// The state this long (s) after the present tick. The run itself does not change.
    State observe(double time) const;

    /// Its forces, its gates and its standing are left empty.
    Frame frameAt(const State& seen, double time) const;

    /// As `observe`, with the gates. With `heedsStop`, a stop that comes sooner takes its place.
    RunInstant instantAfter(double time, bool heedsStop = false) const;

    /// Resets the watch to the present state, so that a start or a command counts as no passage.
    void resumeWatch();
    /// Call it after `Sampler::prime`, since the stop condition may read the forces at the start.
    void checkStopAtStart();
};

/// Throws `InputError`, and then leaves the run as it was.
void applyCommand(RunningScene& run, const Command& command);

/// Estimates of memory: what a copy of a state may keep alive by itself, and what all copies share.
std::size_t bytesOf(const State& state);
std::size_t bytesOf(const Model& model);

} // namespace polhode
