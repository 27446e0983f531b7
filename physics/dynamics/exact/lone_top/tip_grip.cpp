// The part of `TipMotion` that solves for the force and the couple of the contact.
#include "physics/dynamics/exact/lone_top/tip_motion.h"
#include "physics/dynamics/solver/patch_friction.h"

namespace polhode {

// A point of a rim is followed without its spin, at spoke s: s' = -(s . u') u.
Vec3 TipMotion::passingOf(const Stage& at) const {
    const Vec3 middle =
        groundMoves_ ? at.relative.at(offset_) : Vec3(at.relative.linear + at.offsetRate);
    const Vec3& spoke = at.foot.spoke;
    return rimRadius_ == 0 ? middle
                           : Vec3(middle - rimRadius_ * (spoke.dot(at.axisRate) * at.axis +
                                                         at.carried.angular.cross(spoke)));
}

Vec3 TipMotion::normalRateOf(const Stage& at) const {
    const Probe& ground = at.foot.ground;
    Vec3 rate = ground.isFlat() ? Vec3::Zero() : ground.normalRate(passingOf(at));
    if (groundMoves_) {
        rate += at.carried.angular.cross(ground.normal);
    }
    return rate;
}

// The deepest point of a rim moves round it, by an angle a, and that takes g_ta^2 / g_aa off the
// gap's g_tt. On ground that turns, the centripetal and Coriolis terms come off too.
double TipMotion::freeGapAcceleration(const Stage& at) const {
    const auto& [ground, spoke, arm] = at.foot;
    const Vec3& n = ground.normal;
    const Vec3& spin = at.carried.angular;
    const Vec3 passing = passingOf(at);
    double free = ground.bend(passing) + n.dot(turning_.cross(at.offsetRate));
    if (groundMoves_) {
        free -=
            n.dot(at.inward + spin.cross(spin.cross(offset_ + rimRadius_ * spoke) + 2 * passing));
    }
    if (rimRadius_ > 0) {
        const Vec3 tangent = at.axis.cross(spoke);
        const double upright = n.dot(at.axis);
        const double mixed = normalRateOf(at).dot(tangent) - upright * tangent.dot(at.axisRate);
        free -= rimRadius_ * (spoke.dot(at.axisRate) * n.dot(at.axisRate) +
                              upright * spoke.dot(turning_.cross(at.axisRate)) +
                              square(mixed) / (rimRadius_ * ground.bend(tangent) - n.dot(spoke)));
    }
    return free;
}

// The mobility is a I - b r r' + c l l' + d k k', where l and k are r crossed with two principal
// axes. They are at right angles to r, so the Sherman-Morrison formula takes each term in turn.
Vec3 TipMotion::impulseFor(const Vec3& arm, const Vec3& velocity) const {
    const auto& [base, excess3, axis3, excess1, axis1] = inverseInertia_;
    const double across = inverseMass_ + base * arm.squaredNorm();
    const Vec3 l = arm.cross(axis3);
    const double shareOfL = excess3 / (across + excess3 * l.squaredNorm());
    Vec3 scaled = velocity + base * body_.model->mass * arm.dot(velocity) * arm -
                  shareOfL * l.dot(velocity) * l;
    if (excess1 != 0) {
        const Vec3 k = arm.cross(axis1);
        const Vec3 eased = k - shareOfL * l.dot(k) * l;
        scaled -= excess1 * eased.dot(velocity) / (across + excess1 * eased.dot(k)) * eased;
    }
    return 1 / across * scaled;
}

// The contact point keeps up with the ground, which turns at s:
//     a + w' x arm + (w - s) x arm' = s x (the velocity of the centre against the ground's)
// `couple` is for a unit load.
TipMotion::Grip TipMotion::rollingGrip(const Stage& at, const Vec3& torque,
                                       const Vec3& couple) const {
    const auto& [ground, spoke, arm] = at.foot;
    const Vec3& n = ground.normal;
    Vec3 free = at.fall + (inverseInertia_ * torque).cross(arm) +
                at.relative.angular.cross(at.offsetRate - ballRadius_ * normalRateOf(at));
    if (groundMoves_) {
        free -= at.inward + at.carried.angular.cross(at.relative.linear);
    }
    Vec3 force = -impulseFor(arm, free);
    if (!couple.isZero(0)) {
        const Vec3 perLoad = impulseFor(arm, (inverseInertia_ * couple).cross(arm));
        force -= force.dot(n) / (1 + perLoad.dot(n)) * perLoad;
    }
    return {force, force.dot(n) * couple, Vec3::Zero()};
}

// gap'' = free + n . F / m + lever . T
TipMotion::Grip TipMotion::slidingGrip(const Stage& at, const Vec3& torque, Vec3 couple) {
    const Vec3& n = at.foot.ground.normal;
    const Vec3 slip = perpendicularPart(at.relative.at(at.foot.arm), n);
    const double speed = slip.norm();
    const double drilling = at.relative.angular.dot(n);
    const double patch = material_.patchRadius;
    const FrictionAxes axes =
        patch > 0 ? patchFriction(speed, patch * std::abs(drilling)) : FrictionAxes{1, 0};
    const double sliding = square(axes.sliding);
    const double boring = square(patch * axes.drilling);
    const double scale =
        material_.friction / std::sqrt(sliding * square(speed) + boring * square(drilling));
    const Vec3 perLoad = n - scale * sliding * slip;
    couple -= scale * boring * drilling * n;
    const Vec3 lever = inverseInertia_ * at.foot.arm.cross(n);
    const double response = inverseMass_ + lever.dot(at.foot.arm.cross(perLoad) + couple);
    failed_ = failed_ || !(response > 0);
    const double load = -(freeGapAcceleration(at) + n.dot(at.fall) + lever.dot(torque)) / response;
    return {load * perLoad, load * couple, slip};
}

TipMotion::Grip TipMotion::gripUnder(const Stage& at, const Vec3& torque) {
    const Vec3 roll = perpendicularPart(at.relative.angular, at.foot.ground.normal);
    const double dry =
        material_.rollingFriction > 0 && !held_ ? material_.rollingFriction / roll.norm() : 0;
    const Vec3 couple = -(material_.rollingDamping + dry) * roll;
    return rolling_ ? rollingGrip(at, torque, couple) : slidingGrip(at, torque, couple);
}

// The rate of change of the roll is linear in the couple that holds it, so three trials give that.
TipMotion::Grip TipMotion::holdingGrip(const Stage& at, const Vec3& torque) {
    const Vec3& n = at.foot.ground.normal;
    Eigen::Matrix<double, 3, 2> across;
    across << n.unitOrthogonal(), n.cross(n.unitOrthogonal());
    const Vec3 steady = -at.relative.angular.dot(n) * normalRateOf(at);
    const auto rollRate = [&](const Vec3& couple) -> Vec2 {
        const Grip grip = gripUnder(at, torque + couple);
        return across.transpose() *
               (steady +
                inverseInertia_ * (torque + couple + at.foot.arm.cross(grip.force) + grip.couple));
    };
    const Vec2 free = rollRate(Vec3::Zero());
    Eigen::Matrix2d response;
    response << rollRate(across.col(0)) - free, rollRate(across.col(1)) - free;
    const Vec3 holding = -across * (response.inverse() * free);
    Grip grip = gripUnder(at, torque + holding);
    grip.couple += holding;
    failed_ = failed_ || holding.norm() > material_.rollingFriction * grip.force.dot(n);
    return grip;
}

} // namespace polhode
