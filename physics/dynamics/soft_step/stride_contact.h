#pragma once

// A manifold, found once and kept for a whole stride. Its Jacobians stay fixed, and each gap
// follows from them and from how far the bodies have moved. Unlike anchors that turn with their
// bodies, this stays right for a ball or a top however fast it spins.

#include "physics/dynamics/soft_step/softness.h"
#include "physics/dynamics/soft_step/stride_body.h"

#include <span>

namespace polhode {

struct StridePoint {
    Vec3 normal;
    Vec3 leverA = Vec3::Zero(); ///< arm x normal
    Vec3 leverB = Vec3::Zero();
    Vec3 turnA = Vec3::Zero(); ///< the angular velocity from a unit impulse
    Vec3 turnB = Vec3::Zero();
    double mass = 0;
    double gap = 0;
    double impulse = 0;
    double unbooked = 0; ///< what the present kick has given beside `impulse`
    double rebound = 0;  ///< the speed at which it is to leave
    double startGap = 0;
    double measuredGap = 0; ///< where the manifold was found
    double easing = 0;      ///< how far it is to be moved out, in position only
    Vec3 armA;
    Feature feature = 0;

    double rate(const Spatial& a, const Spatial& b) const {
        return normal.dot(a.linear - b.linear) + leverA.dot(a.angular) - leverB.dot(b.angular);
    }
};

class StrideContact {
public:
    PairKey key;
    StrideBody* a = nullptr;
    StrideBody* b = nullptr;
    std::span<StridePoint> points;
    Vec3 apart; ///< from b's centre to a's, where the manifold was found

    // On body a, over the stride.
    Vec3 normalImpulse = Vec3::Zero();
    Vec3 frictionImpulse = Vec3::Zero();

    /// `points` must hold the manifold's normals, arms, gaps and features. `size` is that of the
    /// smaller body, and the impulses start as those of a kick of length `kick`.
    void prepare(const Material& material, const WarmStart& last, double size, double stride,
                 double kick);

    /// Gives the bodies the last kick's impulses again, times `scale`.
    void warmStart(double scale);
    void solve(const Pass& pass);
    /// Books the kick that has just been closed.
    void book(Ledger& ledger);
    /// To be called after a drift.
    void follow();

    bool isEasing() const { return easing_; }
    /// With displacements standing in for velocities: one sweep towards each point's `easing`.
    void ease();

    WarmStart remember(double kick) const;
    /// The least gap, with any overlap that is being eased out.
    double clearance() const;
    /// Zero unless it bears a load.
    double slip() const;

private:
    void weigh();
    void placeFriction();
    double solveNormals(const Pass& pass);
    void solveFriction(double load);
    void solveRolling(double load);
    void noteArrivals(const Pass& pass);
    void pushNormal(const StridePoint& point, double impulse) const;
    void pushFriction(const Vec3& impulse) const;
    Vec3 slipOf(const Spatial& ofA, const Spatial& ofB) const;

    Mat3 frame_; ///< its columns are the tangents and the normal
    Vec3 armA_;  ///< to where friction acts
    Vec3 armB_;
    Vec3 friction_ = Vec3::Zero(); ///< impulses: two of sliding, one of drilling
    Vec3 unbookedFriction_ = Vec3::Zero();
    Vec3 rolling_ = Vec3::Zero(); ///< an angular impulse
    Vec3 unbookedRolling_ = Vec3::Zero();
    Eigen::Matrix2d slidingMass_;
    double slidingMobility_ = 0; ///< at most, in any direction
    double drillingMobility_ = 0;
    double rollingMobility_ = 0;
    double coefficient_ = 0;
    double drillingArm_ = 0; ///< the greatest torque over the greatest force
    unsigned touching_ = 0;  ///< a bit for each point that places the friction
    bool arriving_ = false;  ///< a point that bore no load has taken some
    bool struck_ = false;
    bool easing_ = false;

    double restitution_ = 0;
    double patchRadius_ = 0;
    double rollingFriction_ = 0;
    double rollingDamping_ = 0;
    double levelGap_ = 0;
};

} // namespace polhode
