#pragma once

#include "physics/dynamics/loads.h"

namespace polhode {

/// A body during one stride of the soft step. Scenery that is touched has one too.
struct StrideBody {
    StrideBody(int bodyIndex, const BodyModel& body, const BodyState& state, const World& world);

    Spatial velocity;
    Vec3 inverseMass;
    Mat3 inverseInertia;
    Spatial moved;   ///< the integral of the velocity since the stride began
    Spatial mean;    ///< velocity over the last kick, for the ledger
    Spatial relaxed; ///< velocity before the present kick's forces
    Motion motion;
    bool reweighed = false; ///< `inverseInertia` changed in the last drift

    int index; ///< in the model
    const BodyModel* model;
    Vec3 center;
    Quat orientation;
    double travel = 0; ///< the most that any of its surface has moved

    void push(const Vec3& impulse, const Vec3& angularImpulse) {
        velocity.linear += inverseMass.cwiseProduct(impulse);
        velocity.angular += inverseInertia * angularImpulse;
    }

    /// Gravity and the loads of this span of time.
    void kick(const World& world, double from, double duration);

    /// Ends a kick. `fall` is added to the velocities whose mean the other impulses acted at.
    void closeKick(const World& world, const Vec3& fall, Ledger& ledger);

    /// Moves on with the angular momentum fixed.
    void drift(const World& world, double duration);

    /// Writes its pose and velocities.
    void store(const World& world, BodyState& state) const;

    Transform place() const { return {orientation.toRotationMatrix(), center}; }

private:
    void weigh(const World& world);

    Vec3 momentum_;
    Mat3 inertia_ = Mat3::Zero();
    Spatial atKickStart_;
    Loads impulses_; ///< of the present kick
    const Hand* hand_;
    const Press* press_;
    bool loaded_;
    double staleTurn_ = 0; ///< since the inertia was last turned with the body (rad)
};

} // namespace polhode
