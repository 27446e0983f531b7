#pragma once

#include "physics/core/error.h"
#include "physics/dynamics/step/workspace.h"
#include "physics/run/battle/referee.h"
#include "physics/run/simulation/command.h"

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

/// A compiled scene and its present state: all that the future of a run depends on.
struct RunningScene {
    std::shared_ptr<const Model> model;
    State state;
    OwnWorkspace workspace;
    Referee referee;
    const MeshData* standIn = nullptr; ///< for a model that is missing; it forbids stepping
    std::optional<Vec3> gust;          ///< the wind that the user is blowing

    std::vector<Id> brokenJoints;

    void start(std::shared_ptr<const Scene> scene);
    void step();
    /// Goes on under an edited scene.
    void replace(std::shared_ptr<const Scene> scene);

    /// The state this long (s) after the present tick. The run itself does not change.
    State observe(double time) const;
};

/// Throws `InputError`, and then leaves the run as it was.
void applyCommand(RunningScene& run, const Command& command);

/// Estimates of memory: what a copy of a state may keep alive by itself, and what all copies share.
std::size_t bytesOf(const State& state);
std::size_t bytesOf(const Model& model);

} // namespace polhode
