// The energy of a state, with its potentials taken from the force laws.
#pragma once

#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

namespace polhode {

/// Presents a `State` to the force laws.
class StateView final : public Configuration {
public:
    StateView(const Model& model, const State& state, double time)
        : model_(model), state_(state), time_(time) {
        beginTick(model, state);
    }
    StateView(const Model& model, const State& state) : StateView(model, state, state.time()) {}

    Kinematics of(int body) const override;
    Subject subject(int body) const { return subject(body, state_.bodies[body]); }
    /// The same, were the body in this state.
    Subject subject(int body, const BodyState& at) const {
        return {body, model_.bodies[body], at, kinematicsOf(at), time_, *this};
    }
    /// The total potential energy of a coupling (J).
    double potentialOf(const ForceLaw& coupling) const {
        return coupling.potential(subject(coupling.bodies().front()));
    }

private:
    static Kinematics kinematicsOf(const BodyState& body) {
        return {placeOf(body), {body.velocity.linear, body.velocity.angular}};
    }

    const Model& model_;
    const State& state_;
    double time_;
};

inline double kineticEnergy(const BodyModel& model, const Velocity& velocity) {
    return (model.mass * velocity.linear.squaredNorm() + velocity.angular.dot(velocity.momentum)) /
           2;
}

/// A body's potential energy in all the fields (J).
double fieldEnergy(const ForceLaws& laws, const Subject& body);
double fieldEnergy(const ForceLaws& laws, const SoftBodyModel& model, const SoftBodyState& state);

/// The potential energy of all the couplings under one account (J), with the springs that hold soft
/// bodies.
double couplingEnergy(const Model& model, const State& state, Account account);

/// The work that it takes to shift a body a little, against the laws that have a potential.
double workToShift(const ForceLaws& laws, const Subject& body, const Spatial& shift);

double totalEnergy(const Model& model, const State& state);

} // namespace polhode
