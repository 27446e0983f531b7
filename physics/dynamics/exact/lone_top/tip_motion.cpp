#include "physics/dynamics/exact/lone_top/tip_motion.h"

#include "physics/dynamics/model/tolerances.h"
#include "physics/dynamics/solver/patch_friction.h"
#include "physics/geometry/contact/collide.h"

#include <bit>

namespace polhode {
namespace {

/// Moments that agree to this share differ by rounding alone.
constexpr double roundMomentShare = 1e-12;

/// A rim that is tilted from its surface by less than this (rad) is about to lie flat on it.
constexpr double leastRimTilt = 0.01;

/// The surface at the end of a tick is the one assumed if its normal is within this (rad).
constexpr double sameSurfaceTurn = 1e-5;

/// Only its inertia and its tip need be round, as nothing else of it is near a surface.
bool isBodyOfRevolution(const BodyModel& body, const Collider& tip) {
    const Mat3& inertia = body.rotor.inertia();
    const double unevenness = std::abs(inertia(0, 0) - inertia(1, 1)) + std::abs(inertia(0, 1)) +
                              std::abs(inertia(0, 2)) + std::abs(inertia(1, 2));
    const double offAxis = tip.placement.position.head<2>().norm() / body.radius +
                           tip.placement.rotation.col(2).head<2>().norm();
    return offAxis <= roundMomentShare && unevenness <= roundMomentShare * inertia(0, 0);
}

/// For a point in the solid's frame.
bool liesOn(const Ring& ring, const Vec3& point, double gap) {
    const double distance = Vec2(point.head<2>().norm() - ring.radius, point.z() - ring.z).norm();
    return std::abs(distance - ring.rounding) <= std::abs(gap) + seamTolerance;
}

bool standsStill(const Mover& mover) {
    return mover.velocity().linear.isZero(0) && mover.velocity().angular.isZero(0);
}

/// Whether a joint has no constraint to solve. Its spring is a force law, and its damper's force
/// follows from the motion.
bool isSpring(const JointConstraint& joint) {
    return joint.now().lockCount == 0 && joint.now().stopCount == 0;
}

int firstOf(PointSet points) {
    return std::countr_zero(points.to_ulong());
}

template <int Entry, class Vector>
auto part(Vector& y) {
    return y.template segment<3>(Entry);
}

} // namespace

const Ring* TipMotion::tipOf(const Island& island) {
    if (island.dynamicCount != 1 || island.contacts.size() != 1) {
        return nullptr;
    }
    const Contact& contact = *island.contacts.front();
    const Collider& collider = contact.pieceA().collider;
    const auto* solid = std::get_if<Revolved>(&collider.geometry);
    if (solid == nullptr || contact.closedPoints().count() != 1 || !contact.isOnePair() ||
        !isBodyOfRevolution(*contact.a->model, collider) ||
        onlyTurningAxis(*contact.a->model, island.world()) ||
        !std::ranges::all_of(std::span(island.movers).subspan(1), standsStill) ||
        !std::ranges::all_of(island.joints, isSpring)) {
        return nullptr;
    }
    const ContactPoint& point = contact.now()[firstOf(contact.closedPoints())];
    if (point.gap < -allowedOverlap ||
        std::abs(contact.rateAt(point, contact.relativeMotion())) > restingRate) {
        return nullptr;
    }
    const Transform place = frameOf(collider, contact.a->now.place);
    const auto tip = std::ranges::find_if(solid->rings, [&](const Ring& ring) {
        return std::ranges::all_of(contact.now().points(), [&](const ContactPoint& near) {
            return liesOn(ring, place.toLocal(near.position), near.gap);
        });
    });
    return tip != solid->rings.end() ? &*tip : nullptr;
}

TipMotion::TipMotion(const Island& island, const Ring& tip)
    : island_(island), contact_(*island.contacts.front()), body_(*contact_.a),
      material_(contact_.material), point_(firstOf(contact_.closedPoints())),
      surface_(contact_.pieceB().collider, contact_.b->now.place, contact_.now()[point_],
               body_.center()),
      followsTwist_(body_.laws.dependOnTurning(*body_.model) || !island.joints.empty()),
      inverseMass_(1 / body_.model->mass),
      inverseTransverse_(1 / body_.model->rotor.inertia()(0, 0)),
      axialExcess_(1 / body_.model->rotor.inertia()(2, 2) - inverseTransverse_),
      offset_(contact_.pieceA().collider.placement.toWorld({0, 0, tip.z}).z()),
      ballRadius_(tip.rounding), rimRadius_(tip.radius),
      lastNormal_(contact_.now()[point_].normal) {
    const Vec3 slip =
        perpendicularPart(contact_.velocityAt(contact_.now()[point_].position), lastNormal_);
    const Vec3 roll = perpendicularPart(body_.velocity().angular, lastNormal_);
    rolling_ = material_.patchRadius == 0 && rimRadius_ == 0 && slip.norm() < stuckSpeed;
    held_ = material_.rollingFriction > 0 && rimRadius_ == 0 &&
            roll.norm() * body_.model->radius < stuckSpeed;
}

TipVector TipMotion::start() const {
    TipVector y = TipVector::Zero();
    part<TipEntry::Center>(y) = body_.center();
    part<TipEntry::Velocity>(y) = body_.velocity().linear;
    part<TipEntry::Axis>(y) = body_.now.place.rotation.col(2);
    part<TipEntry::Momentum>(y) = body_.velocity().momentum;
    return y;
}

// The normal turns so little across a rim that the last one finds its deepest point well enough.
TipMotion::Foot TipMotion::footOf(const TipVector& y) {
    const Vec3 axis = part<TipEntry::Axis>(y);
    const Vec3 middle = part<TipEntry::Center>(y) + offset_ * axis;
    if (rimRadius_ == 0) {
        Probe ground = surface_.probe(middle);
        ground.gap -= ballRadius_;
        return {ground, Vec3::Zero(), offset_ * axis - ballRadius_ * ground.normal};
    }
    const Probe ground =
        surface_.probe(middle - rimRadius_ * perpendicularPart(lastNormal_, axis).normalized());
    lastNormal_ = ground.normal;
    const Vec3 uphill = perpendicularPart(ground.normal, axis);
    const double tilt = uphill.norm();
    // In a tight hollow, a rim that is nearly level has a second dip.
    const double hollowness = 4 * rimRadius_ * surface_.maxCurvature();
    failed_ = failed_ || tilt < leastRimTilt + hollowness;
    return {ground, -uphill / tilt, offset_ * axis - rimRadius_ / tilt * uphill};
}

// A point of a rim is followed without its spin, at spoke s: s' = -(s . u') u. The deepest point
// then moves round the rim, by an angle a, and that takes g_ta^2 / g_aa off the gap's g_tt.
TipMotion::GapAcceleration TipMotion::gapAcceleration(const Stage& at) const {
    const auto& [v, u, momentum, w, axisRate, foot, fall] = at;
    const Vec3& n = foot.ground.normal;
    const double dipping = rimRadius_ * foot.spoke.dot(axisRate);
    const Vec3 velocity = v + offset_ * axisRate - dipping * u;
    const Vec3 perAxis = inverseTransverse_ * (offset_ * n - rimRadius_ * n.dot(u) * foot.spoke);
    double free = foot.ground.bend(velocity) - dipping * n.dot(axisRate) +
                  perAxis.dot(momentum.cross(axisRate));
    if (rimRadius_ > 0) {
        const Vec3 tangent = u.cross(foot.spoke);
        const double mixed =
            foot.ground.normalRate(velocity).dot(tangent) - n.dot(u) * tangent.dot(axisRate);
        free -= rimRadius_ * square(mixed) /
                (rimRadius_ * foot.ground.bend(tangent) - n.dot(foot.spoke));
    }
    return {free, u.cross(perAxis)};
}

// The mobility is a I - b r r' + c l l', with l = r x u. Since l . r = 0, each term inverts alone.
Vec3 TipMotion::impulseFor(const Vec3& axis, const Vec3& arm, const Vec3& velocity) const {
    const Vec3 lever = arm.cross(axis);
    const double across = inverseMass_ + inverseTransverse_ * arm.squaredNorm();
    const double alongArm = inverseTransverse_ * body_.model->mass * arm.dot(velocity);
    const double alongLever =
        axialExcess_ / (across + axialExcess_ * lever.squaredNorm()) * lever.dot(velocity);
    return 1 / across * (velocity + alongArm * arm - alongLever * lever);
}

Vec3 TipMotion::angularVelocity(const TipVector& y) const {
    return turning(part<TipEntry::Axis>(y), part<TipEntry::Momentum>(y));
}

Quat TipMotion::swingTo(const TipVector& y) const {
    const Vec3 axis = part<TipEntry::Axis>(y).normalized();
    const Vec3 startAxis = body_.now.place.rotation.col(2);
    const Vec3 hinge = startAxis.cross(axis);
    return (Quat(1 + startAxis.dot(axis), hinge.x(), hinge.y(), hinge.z()) * body_.now.orientation)
        .normalized();
}

Quat TipMotion::orientation(const TipVector& y) const {
    return swingTo(y) * turnAbout(Vec3::UnitZ(), y[TipEntry::Twist]);
}

Spatial TipMotion::loadAt(const TipVector& y, const Vec3& angular, Ledger& powers) const {
    if (body_.laws.empty() && island_.joints.empty()) {
        return {};
    }
    const Kinematics now{{(followsTwist_ ? orientation(y) : swingTo(y)).toRotationMatrix(),
                          part<TipEntry::Center>(y)},
                         {part<TipEntry::Velocity>(y), angular}};
    Spatial load = body_.laws.loadOn(
        {body_.index, *body_.model, *body_.state, now, island_.time + y[TipEntry::Time], island_},
        powers);
    for (const JointConstraint& spring : island_.joints) {
        const bool isA = spring.a == &body_;
        JointGeometry geometry;
        measureJoint(*spring.model, isA ? now.place : spring.a->now.place,
                     isA ? spring.b->now.place : now.place, 0, false, geometry);
        const Spatial& row = isA ? geometry.coordinate.onA : geometry.coordinate.onB;
        const double stretching = power(row, now.velocity);
        load += -spring.model->damping * stretching * row;
        powers.book(Account::Damping, -spring.model->damping * square(stretching));
    }
    return load;
}

void TipMotion::remember(ContactMemory& memory) const {
    memory.normalForce = normalForce_;
    memory.centerOfPressure = arm_;
    memory.points[point_].force.fill(normalForce_.norm());
    memory.friction[0].linear = memory.friction[1].linear = friction_;
}

// d/dt (v + w x arm) = 0. `couple` is for a unit load.
TipMotion::Grip TipMotion::rollingGrip(const Stage& at, const Vec3& torque,
                                       const Vec3& couple) const {
    const auto& [v, u, momentum, w, axisRate, foot, fall] = at;
    const Vec3& n = foot.ground.normal;
    const Vec3 normalRate = foot.ground.normalRate(v + offset_ * axisRate);
    const Vec3 freeTurning = turning(u, torque) + axialExcess_ * momentum.dot(u) * axisRate;
    const Vec3 free =
        fall + freeTurning.cross(foot.arm) + w.cross(offset_ * axisRate - ballRadius_ * normalRate);
    Vec3 force = -impulseFor(u, foot.arm, free);
    if (!couple.isZero(0)) {
        const Vec3 perLoad = impulseFor(u, foot.arm, turning(u, couple).cross(foot.arm));
        force -= force.dot(n) / (1 + perLoad.dot(n)) * perLoad;
    }
    return {force, force.dot(n) * couple, Vec3::Zero()};
}

TipMotion::Grip TipMotion::slidingGrip(const Stage& at, const Vec3& torque, Vec3 couple) {
    const Vec3& n = at.foot.ground.normal;
    const Vec3 slip = perpendicularPart(at.velocity + at.turning.cross(at.foot.arm), n);
    const double speed = slip.norm();
    const double drilling = at.turning.dot(n);
    const double patch = material_.patchRadius;
    const FrictionAxes axes =
        patch > 0 ? patchFriction(speed, patch * std::abs(drilling)) : FrictionAxes{1, 0};
    const double sliding = square(axes.sliding);
    const double boring = square(patch * axes.drilling);
    const double scale =
        material_.friction / std::sqrt(sliding * square(speed) + boring * square(drilling));
    const Vec3 perLoad = n - scale * sliding * slip;
    couple -= scale * boring * drilling * n;
    const auto [free, lever] = gapAcceleration(at);
    const double response = inverseMass_ + lever.dot(at.foot.arm.cross(perLoad) + couple);
    failed_ = failed_ || !(response > 0);
    const double load = -(free + n.dot(at.fall) + lever.dot(torque)) / response;
    return {load * perLoad, load * couple, slip};
}

TipMotion::Grip TipMotion::gripUnder(const Stage& at, const Vec3& torque) {
    const Vec3 roll = perpendicularPart(at.turning, at.foot.ground.normal);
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
    const Vec3 steady =
        axialExcess_ * at.momentum.dot(at.axis) * at.axisRate -
        at.turning.dot(n) * at.foot.ground.normalRate(at.velocity + offset_ * at.axisRate);
    const auto rollRate = [&](const Vec3& couple) -> Vec2 {
        const Grip grip = gripUnder(at, torque + couple);
        return across.transpose() *
               (steady +
                turning(at.axis, torque + couple + at.foot.arm.cross(grip.force) + grip.couple));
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

TipVector TipMotion::rate(const TipVector& y) {
    // The stages after a failure mean nothing, and a formula may have no value at them.
    if (failed_) {
        return TipVector::Zero();
    }
    const Vec3 v = part<TipEntry::Velocity>(y);
    const Vec3 u = part<TipEntry::Axis>(y);
    const Vec3 momentum = part<TipEntry::Momentum>(y);
    const Vec3 w = turning(u, momentum);
    Ledger powers;
    const auto [applied, torque] = loadAt(y, w, powers);
    const Stage at{v,
                   u,
                   momentum,
                   w,
                   inverseTransverse_ * momentum.cross(u),
                   footOf(y),
                   island_.model->laws.uniformAcceleration() + inverseMass_ * applied};
    const auto [force, couple, slip] = held_ ? holdingGrip(at, torque) : gripUnder(at, torque);

    const Vec3& n = at.foot.ground.normal;
    const double load = force.dot(n);
    const Vec3 friction = force - load * n;
    failed_ = failed_ || !(load > 0) || !at.foot.ground.onSurface ||
              (rolling_ && friction.squaredNorm() > square(*material_.staticFriction * load));

    const Vec3 startAxis = body_.now.place.rotation.col(2);
    TipVector rates;
    part<TipEntry::Center>(rates) = v;
    acceleration_ = at.fall + inverseMass_ * force;
    part<TipEntry::Velocity>(rates) = acceleration_;
    part<TipEntry::Axis>(rates) = at.axisRate;
    part<TipEntry::Momentum>(rates) = torque + at.foot.arm.cross(force) + couple;
    rates[TipEntry::Twist] = w.dot(u + startAxis) / (1 + u.dot(startAxis));
    normalForce_ = load * n;
    friction_ = friction;
    arm_ = at.foot.arm;
    part<TipEntry::NormalImpulse>(rates) = normalForce_;
    part<TipEntry::FrictionImpulse>(rates) = friction;
    powers.book(Account::Friction, friction.dot(slip) + couple.dot(w));
    std::ranges::copy(powers.entries(), &rates[TipEntry::Books]);
    rates[TipEntry::Time] = 1;
    return rates;
}

bool TipMotion::isOnItsSurface(const TipVector& y) {
    if (surface_.knowsItsEdges()) {
        return true;
    }
    Manifold found;
    found.axis = contact_.now().axis;
    collide(contact_.pieceA().collider,
            {orientation(y).toRotationMatrix(), part<TipEntry::Center>(y)},
            contact_.pieceB().collider, contact_.b->now.place, allowedOverlap, found);
    const Vec3 normal = footOf(y).ground.normal;
    return found.size() == 1 && std::abs(found[0].gap) <= 2 * closedGap &&
           (found[0].normal - normal).norm() <= sameSurfaceTurn;
}

void TipMotion::project(TipVector& y) {
    part<TipEntry::Axis>(y).normalize();
    const auto [ground, spoke, arm] = footOf(y);
    const Vec3& n = ground.normal;
    // A gap that counts as closed stays as it is, as in RATTLE: closing it would cost energy.
    part<TipEntry::Center>(y) -= (ground.gap - std::clamp(ground.gap, -closedGap, closedGap)) * n;
    const Vec3 drift = part<TipEntry::Velocity>(y) + angularVelocity(y).cross(arm);
    const Vec3 axis = part<TipEntry::Axis>(y);
    const double mobility = inverseMass_ + arm.cross(n).dot(turning(axis, arm.cross(n)));
    const Vec3 impulse =
        rolling_ ? impulseFor(axis, arm, -drift) : Vec3(-drift.dot(n) / mobility * n);
    part<TipEntry::Velocity>(y) += inverseMass_ * impulse;
    part<TipEntry::Momentum>(y) += arm.cross(impulse);
    slipSpeed_ = rolling_ ? 0 : drift.norm();
}

} // namespace polhode
