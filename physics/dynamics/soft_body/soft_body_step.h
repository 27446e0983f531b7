#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

#include <memory>

namespace polhode {

/// Steps the soft bodies. Its storage is reused, but no result depends on what it held.
class SoftBodyStep {
public:
    SoftBodyStep();
    ~SoftBodyStep();

    /// Advances by at most a tick. It sets the `softContactLoad` of each rigid body that they act
    /// on, wakes that body, and shifts it as `RigidProxy` says. Throws `DivergenceError`.
    void advance(const Model& model, State& state, double duration);
    /// Brings the nodes' velocities to the same instant as their positions, for output or for an
    /// edit.
    void synchronise(const Model& model, State& state);

private:
    class Stepper;
    std::unique_ptr<Stepper> stepper_;
};

} // namespace polhode
