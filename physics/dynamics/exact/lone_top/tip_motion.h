#pragma once

// A body of revolution whose ball, point or rim slides or rolls on a smooth, still surface obeys an
// ordinary differential equation. With u its axis, L its angular momentum, I its transverse moment,
// the tip's centre at p = x + c u, and F and T the force and the torque on it,
//     u' = L x u / I         p'' = F / m + c (T x u + L x u') / I
// Sliding, friction is a known multiple of the normal force, which follows from gap'' = 0.
// Rolling, the whole contact force follows from the contact point staying at rest. Where rolling
// friction holds it, as it does a sleeping top, that couple follows from w staying along the
// normal.

#include "physics/dynamics/exact/island.h"
#include "physics/geometry/contact/smooth_surface.h"

namespace polhode {

/// Where each quantity starts in a `TipVector`.
struct TipEntry {
    enum : int {
        Center = 0,
        Velocity = 3,
        Axis = 6,
        Momentum = 9,
        Twist = 12, ///< about the axis, beyond the shortest turn from the starting axis
        NormalImpulse = 13,
        FrictionImpulse = 16,
        Books = 19, ///< the entries of a ledger
        Time = Books + Ledger::size,
        Count = Time + 1,
    };
};
using TipVector = Eigen::Matrix<double, TipEntry::Count, 1>;

class TipMotion {
public:
    /// The ring that touches, if the island is such a body with a single closed point. Otherwise
    /// null.
    static const Ring* tipOf(const Island& island);
    TipMotion(const Island& island, const Ring& tip);

    TipVector start() const;
    TipVector rate(const TipVector& y);
    /// Whether in any `rate` so far the tip lifted, broke away or left the surface.
    bool hasFailed() const { return failed_; }

    /// As of the last `rate`.
    const Vec3& acceleration() const { return acceleration_; }

    /// Projects out the constraints' drift, in position and velocity.
    void project(TipVector& y);
    /// Whether the narrow phase finds the tip on the surface that was assumed, in this state.
    bool isOnItsSurface(const TipVector& y);
    Vec3 angularVelocity(const TipVector& y) const;
    Quat orientation(const TipVector& y) const;
    /// As of the last `project`.
    double slipSpeed() const { return slipSpeed_; }
    /// Writes the contact's forces as of the last `rate`, for the diagram and for the next step.
    void remember(ContactMemory& memory) const;

private:
    /// Where the tip meets the surface.
    struct Foot {
        Probe ground; ///< its gap is the tip's
        Vec3 spoke;   ///< from the middle of a rim; zero for a ball
        Vec3 arm;     ///< from the centre of mass
    };

    /// gap'' = free + lever . T + n . F / m
    struct GapAcceleration {
        double free;
        Vec3 lever;
    };

    /// What a `TipVector` implies, before any force is known.
    struct Stage {
        Vec3 velocity;
        Vec3 axis;
        Vec3 momentum;
        Vec3 turning; ///< the angular velocity
        Vec3 axisRate;
        Foot foot;
        Vec3 fall; ///< the acceleration that the force laws give
    };
    /// What the surface exerts.
    struct Grip {
        Vec3 force;
        Vec3 couple;
        Vec3 slip;
    };

    Quat swingTo(const TipVector& y) const;
    Spatial loadAt(const TipVector& y, const Vec3& angular, Ledger& powers) const;
    Grip rollingGrip(const Stage& at, const Vec3& torque, const Vec3& couple) const;
    Grip slidingGrip(const Stage& at, const Vec3& torque, Vec3 couple);
    Grip gripUnder(const Stage& at, const Vec3& torque);
    Grip holdingGrip(const Stage& at, const Vec3& torque);
    Foot footOf(const TipVector& y);
    GapAcceleration gapAcceleration(const Stage& at) const;
    Vec3 turning(const Vec3& axis, const Vec3& momentum) const {
        return inverseTransverse_ * momentum + axialExcess_ * momentum.dot(axis) * axis;
    }
    /// The impulse at `arm` that gives that point this velocity.
    Vec3 impulseFor(const Vec3& axis, const Vec3& arm, const Vec3& velocity) const;

    const Island& island_;
    const Contact& contact_;
    const Mover& body_;
    const Material& material_;
    int point_; ///< the one that touches
    SmoothSurface surface_;
    bool followsTwist_; ///< the loads change as it turns about its axis
    double inverseMass_;
    double inverseTransverse_;
    double axialExcess_; ///< 1 / I_axial - 1 / I
    double offset_;      ///< c
    double ballRadius_;
    double rimRadius_;
    Vec3 lastNormal_;

    Vec3 acceleration_ = Vec3::Zero();
    Vec3 normalForce_ = Vec3::Zero();
    Vec3 friction_ = Vec3::Zero();
    Vec3 arm_ = Vec3::Zero();
    double slipSpeed_ = 0;
    bool rolling_ = false;
    bool held_ = false; ///< by rolling friction
    bool failed_ = false;
};

} // namespace polhode
