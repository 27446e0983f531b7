#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/solver/solver_body.h"

namespace polhode {

/// A copy of a rigid body that is solved together with the nodes for one tick, along with the
/// joints and resting contacts that hold it. The body's own step then follows the copy: it is given
/// the soft bodies' impulses as a constant load, and a shift for when in the tick they came.
struct RigidProxy {
    RigidProxy(const Model& model, const State& state, int bodyIndex, int proxyNumber);

    int index;  ///< in the model
    int number; ///< among the proxies
    Motion motion;
    double mass;     ///< zero unless it is dynamic
    Transform place; ///< as the tick began
    SolverBody body;
    Spatial load; ///< of the force laws, but for the soft bodies themselves
    Velocity start;
    Velocity beforeKick;
    Spatial travel;         ///< the integral of its velocity
    bool supported = false; ///< it has a joint or a contact with another rigid body
    bool crowded = false;   ///< it has too many of those, with those beyond, for any to be solved
    double meanForce = 0;   ///< of the nodes that touch it, as the tick began (N)

    SoftContactLoad impulses;
    double pressure = 0; ///< the sum of its normal impulses, by which `impulses.point` is weighted

    void kick(double duration);
    void drift(double step);
    Transform placeAfter(double elapsed) const;
    bool isLoaded() const { return pressure > 0 || !impulses.joints.linear.isZero(0); }

    /// How much farther it has gone than a constant load would have taken it.
    Spatial lead(double duration) const;
    /// Gives the body its load for this tick, and moves it by `shift`. It must be awake.
    void handOver(const Model& model, State& state, double duration, const Spatial& shift) const;
};

} // namespace polhode
