#pragma once

#include "physics/dynamics/soft_body/node_mover.h"
#include "physics/dynamics/solver/solver_body.h"

namespace polhode {

/// A free copy of a rigid body, with its true mass, that soft bodies collide with during one tick.
/// The impulses that it collects then act on the real body as a constant load.
struct RigidProxy {
    int index = 0; ///< in the model
    Motion motion = Motion::Static;
    Transform place;
    SolverBody body;
    Vec3 acceleration = Vec3::Zero(); ///< in the last tick
    double lag = 0;                   ///< of the velocities of the nodes that touch it
    Spatial load;                     ///< of the force laws, but for the soft bodies themselves
    /// The speed (m/s) at which the last tick's load would have moved it, had nothing held it up.
    double heldSpeed = 0;
    SoftContactLoad impulses;
    double pressure = 0; ///< the sum of its normal impulses, by which `impulses.point` is weighted
};

/// A node's barycentric weight in a contact point. It is negative on the contact's second side.
struct NodeShare {
    NodeMover* body = nullptr;
    int node = 0;
    double weight = 0;
};

/// A point of a soft body against a rigid body or another soft one. It keeps its normal for a tick.
/// It is speculative and inelastic: in a step it may close its gap, and no more.
class NodeContact {
public:
    std::uint64_t key = 0;
    std::array<NodeShare, 4> shares;
    int count = 0;
    RigidProxy* rigid = nullptr;
    Vec3 arm = Vec3::Zero();    ///< from the rigid body's centre of mass
    Vec3 normal = Vec3::Zero(); ///< pushes the first side away from the second
    double gap = 0;

    void add(NodeMover& body, int node, double weight) { shares[count++] = {&body, node, weight}; }
    std::span<const NodeShare> nodes() const { return std::span(shares).first(count); }

    /// Returns false if nothing in it can move.
    bool prepare(const Material& material);
    void warmStart(const Vec3& force);
    Vec3 force() const { return (normalImpulse_ * normal + friction_) / kick_; }
    bool bears() const { return normalImpulse_ > 0; }

    /// Warm starts with the last kick's force.
    void beginKick(double kick, double step);
    /// Returns the change of speed that it made.
    double relax();
    /// Books the kick's work, and updates the gap for the coming drift.
    void finishKick(double step, Ledger& ledger);

private:
    Vec3 relativeVelocity() const;
    void push(const Vec3& impulse) const;

    double coefficient_ = 0;
    double normalMobility_ = 0;
    double slidingMobility_ = 0; ///< a bound, for any direction
    double allowedSpeed_ = 0;    ///< of closing, in this step
    double kick_ = 1;
    double normalImpulse_ = 0;
    Vec3 friction_ = Vec3::Zero();
};

} // namespace polhode
