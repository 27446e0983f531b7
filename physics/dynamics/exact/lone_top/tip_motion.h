#pragma once

// A body whose ball, point or rim slides or rolls on a smooth surface obeys an ordinary
// differential equation. With W its inverse inertia, L its angular momentum, the tip's centre at
// p = x + r, and F and T the force and the torque on it,
//     w = W L         w' = W (T + L x w)         p'' = F / m + w' x r + w x (w x r)
// Sliding, friction is a known multiple of the normal force, which follows from gap'' = 0.
// Rolling, the whole contact force follows from the contact point keeping up with the surface.
// Where rolling friction holds it, as it does a sleeping top, that couple follows from its turning
// staying along the normal.
//
// The orientation is an axis and a twist about it. Spin is then a steady rate and not an
// oscillation, so it shortens the steps only as far as the body is out of balance.

#include "physics/dynamics/exact/contacts/contact.h"
#include "physics/geometry/contact/smooth_surface.h"

namespace polhode {

/// Where each quantity starts in a `TipVector`.
struct TipEntry {
    enum : int {
        Center = 0,
        Velocity = 3,
        Axis = 6, ///< the body's z
        Momentum = 9,
        Twist = 12, ///< about the axis, beyond the shortest turn from the starting axis
        Count = 13,
    };
};
using TipVector = Eigen::Matrix<double, TipEntry::Count, 1>;

/// The first body of a contact, on the second, which is static or moves steadily.
class TipMotion {
public:
    /// The ring that touches, if the contact is one closed point of such a tip. Otherwise null.
    static const Ring* tipOf(const Contact& contact, const World& world);
    /// `fall` is the acceleration of the uniform fields.
    TipMotion(const Contact& contact, const Ring& tip, Vec3 fall);

    TipVector start() const;
    /// Begins a stage. The next two functions are for that same state.
    void moveTo(const TipVector& y);
    /// The body's twist is left out unless its laws or joints could tell.
    Kinematics kinematics(const TipVector& y) const;
    /// Under a wrench, and on the second body as it now is. Books the power of the contact.
    void findRates(const TipVector& y, const Kinematics& ground, const Spatial& wrench,
                   TipVector& rates, Ledger& powers);
    /// Whether in any stage so far the tip lifted, broke away or left the surface.
    bool hasFailed() const { return failed_; }

    // As of the last stage.
    const Vec3& normalForce() const { return normalForce_; }
    const Vec3& friction() const { return friction_; }

    /// Ends the tick: projects out the constraints' drift, in position and velocity. Returns
    /// whether the narrow phase finds the tip on the surface that was assumed.
    bool settle(TipVector& y, const Kinematics& ground);
    /// After that: gives the body its state, and the contact its readings and its warm start.
    void store(const TipVector& y, double duration, Contact& contact) const;

private:
    /// Where the tip meets the surface.
    struct Foot {
        Probe ground; ///< its gap is the tip's
        Vec3 spoke;   ///< from the middle of a rim; zero for a ball
        Vec3 arm;     ///< from the centre of mass
    };

    /// What a `TipVector` implies, before any force is known.
    struct Stage {
        Vec3 axis;
        Vec3 axisRate;
        Vec3 offsetRate; ///< r'
        Foot foot;
        Vec3 fall; ///< the acceleration that the force laws give
        /// Of the body against the ground, at its centre of mass.
        Spatial relative;
        Spatial carried; ///< of the ground, at that point
        Vec3 inward;     ///< the acceleration of the ground there
    };

    /// What the surface exerts.
    struct Grip {
        Vec3 force;
        Vec3 couple;
        Vec3 slip;
    };

    Quat orientation(const TipVector& y) const;
    Probe probe(const Vec3& point, const Transform& ground) const;
    Foot footOf(const TipVector& y, const Transform& ground);
    Stage stageOf(const TipVector& y, const Kinematics& ground, const Vec3& force);
    /// How the middle of a ball, or the point of a rim that is followed, passes over the surface.
    Vec3 passingOf(const Stage& at) const;
    /// gap'' if the body had no acceleration, linear or angular.
    double freeGapAcceleration(const Stage& at) const;
    /// The impulse at `arm` that gives that point this velocity.
    Vec3 impulseFor(const Vec3& arm, const Vec3& velocity) const;
    Vec3 normalRateOf(const Stage& at) const;
    // Each `torque` includes the gyroscopic one, L x w.
    Grip rollingGrip(const Stage& at, const Vec3& torque, const Vec3& couple) const;
    Grip slidingGrip(const Stage& at, const Vec3& torque, Vec3 couple);
    Grip gripUnder(const Stage& at, const Vec3& torque);
    Grip holdingGrip(const Stage& at, const Vec3& torque);

    const Contact& contact_;
    const Mover& body_;
    const Material& material_;
    int point_; ///< the one that touches
    SmoothSurface surface_;
    Vec3 fall_;
    Vec3 tipCenter_;  ///< in the body's frame
    bool isRound_;    ///< its inertia and its tip are, about its z axis
    bool needsTwist_; ///< it is not, or its loads change as it turns about that axis
    bool groundMoves_;
    double inverseMass_;
    double ballRadius_;
    double rimRadius_;
    bool rolling_ = false;
    bool held_ = false; ///< by rolling friction
    bool failed_ = false;

    // Of the last stage.
    Mat3 rotation_; ///< only if it needs its twist
    InverseMoments inverseInertia_;
    Vec3 turning_; ///< w
    Vec3 offset_;  ///< r
    Vec3 lastNormal_;
    Vec3 acceleration_ = Vec3::Zero();
    Vec3 normalForce_ = Vec3::Zero();
    Vec3 friction_ = Vec3::Zero();
    Vec3 arm_ = Vec3::Zero();
    double slipSpeed_ = 0;
};

} // namespace polhode
