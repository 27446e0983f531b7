#pragma once

#include "physics/dynamics/soft_body/node_mover.h"
#include "physics/dynamics/soft_body/normal_law.h"
#include "physics/dynamics/soft_body/rigid_proxy.h"

namespace polhode {

/// Constraints are solved until none is out by more than this (m/s).
inline constexpr double nodeSolveTolerance = 1e-5;

/// Where no step follows, a gap under this (m) is closed.
inline constexpr double closedNodeGap = 1e-5;

/// A constraint that stops more than this speed (m/s) in one kick has taken a blow.
inline constexpr double blowSpeed = 0.1;

/// A node's barycentric weight in a contact point. It is negative on the contact's second side.
struct NodeShare {
    NodeMover* body = nullptr;
    int node = 0;
    double weight = 0;

    /// Its node's number in the island.
    int number() const { return body->firstNode + node; }
};

/// One kick of an island, and the drift that follows it.
struct NodeKick {
    double length = 0; ///< s
    double step = 0;   ///< 0 if the kick only closes the tick
    double mass = 0;   ///< of the island
};

/// A point of a soft body against a rigid body or a soft one; or a "support", which is between two
/// rigid bodies. It is speculative and inelastic: in a step it may close its gap, and no more.
class NodeContact {
public:
    std::uint64_t key = 0;
    std::array<NodeShare, 4> shares;
    int count = 0;
    RigidProxy* rigid = nullptr;   ///< on the second side
    RigidProxy* resting = nullptr; ///< a support's first side
    Vec3 arm = Vec3::Zero();       ///< from the rigid body's centre of mass
    Vec3 normal = Vec3::Zero();    ///< pushes the first side away from the second
    double gap = 0;
    bool impending = false; ///< a support that closes in this tick, as an impact
    bool hasBorne = false;  ///< it has borne a load in some kick of this tick

    /// A moving ball, along which the contact slides from step to step.
    struct Ball {
        Vec3 center; ///< in its body's frame
        double radius;
        double reach; ///< the distance of the nodes' surface from the centre, when they touch
    };
    std::optional<Ball> ball;

    // In the kick under way.
    double coefficient = 0;
    NormalLaw law;
    double normalImpulse = 0;
    Vec3 friction = Vec3::Zero();
    /// Whether it passes on a blow, whose impulse would be a bad guess for the next kick.
    bool struck = false;

    void add(NodeMover& body, int node, double weight) { shares[count++] = {&body, node, weight}; }
    std::span<const NodeShare> nodes() const { return std::span(shares).first(count); }
    Vec3 restingArm() const { return arm + rigid->place.position - resting->place.position; }

    /// Returns false if nothing in it can move.
    bool prepare(const Material& material);
    /// Moves it to the point of its edge or triangle that is now nearest to its ball. Otherwise the
    /// surface would sink in as it turns, by R angle^2 / 2 in every tick.
    void followBall(double elapsed);
    void warmStart(const Vec3& force);
    /// The warm start for the next kick.
    const Vec3& force() const { return force_; }
    bool bears() const { return normalImpulse > 0; }
    /// After `Pinches`, a trace of friction may be left where there is no load.
    bool acts() const { return bears() || !friction.isZero(0); }

    Vec3 relativeVelocity() const;
    /// Whether this kick has changed its closing speed as no steady load does.
    bool stopsABlow() const;

    void beginKick(const NodeKick& kick);
    /// One step of Gauss-Seidel. Returns the change of speed that it made.
    double relax();
    /// Whether it would close by clearly more than its gap.
    bool isUnmet() const;
    /// If it `isUnmet`, raises its normal impulse until it closes by just its gap.
    void stopClosing();
    /// Replaces its impulses, and pushes the bodies by the difference, which it returns.
    Vec3 setImpulses(double pressing, const Vec3& rubbing);
    /// Books the kick's work, and updates the gap for the coming drift.
    void finishKick(const NodeKick& kick, Ledger& ledger);

private:
    Vec3 velocityBeforeKick() const;
    void push(const Vec3& impulse) const;
    void findMobilities();
    NormalLaw lawFor(const NodeKick& kick) const;

    double normalMobility_ = 0;
    double slidingMobility_ = 0; ///< a bound, for any direction
    Vec3 force_ = Vec3::Zero();
};

} // namespace polhode
