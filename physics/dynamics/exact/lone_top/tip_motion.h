#pragma once

// A body of revolution whose ball, point or rim slides or rolls on a smooth, still surface obeys an
// ordinary differential equation. With u its axis, L its angular momentum, I its transverse moment,
// the tip's centre at p = x + c u, and F and T the force and the torque on it,
//     u' = L x u / I         p'' = F / m + c (T x u + L x u') / I
// Sliding, friction is a known multiple of the normal force, which follows from gap'' = 0.
// Rolling, the whole contact force follows from the contact point staying at rest.

#include "physics/dynamics/exact/island.h"
#include "physics/geometry/contact/fields.h"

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
    /// Whether the contact is a single closed point of a ball, point or rim on such a surface.
    static bool suits(const Contact& contact, const World& world);

    /// For an island of that one contact.
    explicit TipMotion(const Island& island);

    TipVector start() const;
    TipVector rate(const TipVector& y);
    /// Whether in any `rate` so far the tip lifted, broke away or left the surface.
    bool hasFailed() const { return failed_; }

    /// As of the last `rate`.
    const Vec3& acceleration() const { return acceleration_; }

    /// Projects out the constraints' drift, in position and velocity.
    void project(TipVector& y);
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

    TipMotion(const Contact& contact, const Island& island);
    Probe probe(const Vec3& point) const;
    Loads loadsAt(const TipVector& y, const Vec3& angular) const;
    Foot footOf(const TipVector& y);
    GapAcceleration gapAcceleration(const TipVector& y, const Foot& foot,
                                    const Vec3& axisRate) const;
    Vec3 turning(const Vec3& axis, const Vec3& momentum) const;
    /// The velocity of the point at `arm` from a unit impulse there.
    Mat3 mobility(const Vec3& axis, const Vec3& arm) const;

    const Mover& body_;
    const Island& island_;
    const Material& material_;
    Transform surface_;
    const BowlSurface* bowl_ = nullptr; ///< null on a plane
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
    bool failed_ = false;
};

} // namespace polhode
