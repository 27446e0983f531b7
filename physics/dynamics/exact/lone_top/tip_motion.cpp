#include "physics/dynamics/exact/lone_top/tip_motion.h"

#include "physics/dynamics/model/tolerances.h"
#include "physics/dynamics/solver/patch_friction.h"

namespace polhode {
namespace {

/// Moments that agree to this share differ by rounding alone.
constexpr double roundMomentShare = 1e-12;

/// A rim that is tilted from its surface by less than this (rad) is about to lie flat on it.
constexpr double leastRimTilt = 0.01;

bool isBodyOfRevolution(const BodyModel& body) {
    const Mat3& inertia = body.rotor.inertia();
    const double unevenness = std::abs(inertia(0, 0) - inertia(1, 1)) + std::abs(inertia(0, 1)) +
                              std::abs(inertia(0, 2)) + std::abs(inertia(1, 2));
    return body.isRound() && unevenness <= roundMomentShare * inertia(0, 0);
}

/// A ring's features are counted in fours. Null if something else touches, such as a side.
const Ring* touchingRing(const Contact& contact) {
    const auto* solid = std::get_if<Revolved>(&contact.pieceA().collider.geometry);
    const std::size_t ring = contact.now()[0].feature / 4;
    return solid != nullptr && ring < solid->rings.size() ? &solid->rings[ring] : nullptr;
}

template <int Entry, class Vector>
auto part(Vector& y) {
    return y.template segment<3>(Entry);
}

} // namespace

bool TipMotion::suits(const Contact& contact, const World& world) {
    const Mover& mover = *contact.a;
    const BodyModel& body = *mover.model;
    const Collider::Geometry& surface = contact.pieceB().collider.geometry;
    if (contact.closedPoints() != PointSet(1) || contact.b->motion != Motion::Static ||
        !(std::holds_alternative<Plane>(surface) || std::holds_alternative<BowlFloor>(surface))) {
        return false;
    }
    const ContactPoint& point = contact.now()[0];
    const auto isOfTip = [&](const ContactPoint& near) {
        return near.feature / 4 == point.feature / 4;
    };
    return touchingRing(contact) != nullptr &&
           std::ranges::all_of(contact.now().points(), isOfTip) && point.gap >= -allowedOverlap &&
           std::abs(contact.rateAt(point)) <= restingRate &&
           contact.material.rollingFriction == 0 && isBodyOfRevolution(body) &&
           !onlyTurningAxis(body, world) && contact.isOnePair();
}

TipMotion::TipMotion(const Island& island) : TipMotion(*island.contacts.front(), island) {}

TipMotion::TipMotion(const Contact& contact, const Island& island)
    : body_(*contact.a), island_(island), material_(contact.material),
      surface_(contact.b->now.place * contact.pieceB().collider.placement),
      inverseMass_(1 / body_.model->mass),
      inverseTransverse_(1 / body_.model->rotor.inertia()(0, 0)),
      axialExcess_(1 / body_.model->rotor.inertia()(2, 2) - inverseTransverse_),
      offset_(contact.pieceA().collider.placement.toWorld({0, 0, touchingRing(contact)->z}).z()),
      ballRadius_(touchingRing(contact)->rounding), rimRadius_(touchingRing(contact)->radius),
      lastNormal_(contact.now()[0].normal) {
    if (const auto* floor = std::get_if<BowlFloor>(&contact.pieceB().collider.geometry)) {
        bowl_ = floor->surface.get();
    }
    const ContactPoint& point = contact.now()[0];
    rolling_ = material_.patchRadius == 0 && rimRadius_ == 0 &&
               perpendicularPart(contact.velocityAt(point.position), point.normal).squaredNorm() <
                   square(stuckSpeed);
}

TipVector TipMotion::start() const {
    TipVector y = TipVector::Zero();
    part<TipEntry::Center>(y) = body_.center();
    part<TipEntry::Velocity>(y) = body_.velocity().linear;
    part<TipEntry::Axis>(y) = body_.now.place.rotation.col(2);
    part<TipEntry::Momentum>(y) = body_.velocity().momentum;
    return y;
}

Probe TipMotion::probe(const Vec3& point) const {
    if (bowl_ == nullptr) {
        return {(point - surface_.position).dot(surface_.rotation.col(2)),
                surface_.rotation.col(2)};
    }
    Probe found = BowlFloorField{*bowl_}.probe(surface_.toLocal(point));
    found.normal = surface_.rotation * found.normal;
    found.around = surface_.rotation * found.around;
    return found;
}

// The normal turns so little across a rim that the last one finds its deepest point well enough.
TipMotion::Foot TipMotion::footOf(const TipVector& y) {
    const Vec3 axis = part<TipEntry::Axis>(y);
    const Vec3 middle = part<TipEntry::Center>(y) + offset_ * axis;
    if (rimRadius_ == 0) {
        Probe ground = probe(middle);
        ground.gap -= ballRadius_;
        return {ground, Vec3::Zero(), offset_ * axis - ballRadius_ * ground.normal};
    }
    const Probe ground =
        probe(middle - rimRadius_ * perpendicularPart(lastNormal_, axis).normalized());
    lastNormal_ = ground.normal;
    const Vec3 uphill = perpendicularPart(ground.normal, axis);
    const double tilt = uphill.norm();
    // In a tight hollow, a rim that is nearly level has a second dip.
    const double hollowness = bowl_ != nullptr ? 4 * rimRadius_ * bowl_->maxCurvature() : 0;
    failed_ = failed_ || tilt < leastRimTilt + hollowness;
    return {ground, -uphill / tilt, offset_ * axis - rimRadius_ / tilt * uphill};
}

// A point of a rim is followed without its spin, at spoke s: s' = -(s . u') u. The deepest point
// then moves round the rim, by an angle a, and that takes g_ta^2 / g_aa off the gap's g_tt.
TipMotion::GapAcceleration TipMotion::gapAcceleration(const TipVector& y, const Foot& foot,
                                                      const Vec3& axisRate) const {
    const Vec3 u = part<TipEntry::Axis>(y);
    const Vec3& n = foot.ground.normal;
    const double dipping = rimRadius_ * foot.spoke.dot(axisRate);
    const Vec3 velocity = part<TipEntry::Velocity>(y) + offset_ * axisRate - dipping * u;
    const Vec3 perAxis = inverseTransverse_ * (offset_ * n - rimRadius_ * n.dot(u) * foot.spoke);
    double free = foot.ground.bend(velocity) - dipping * n.dot(axisRate) +
                  perAxis.dot(part<TipEntry::Momentum>(y).cross(axisRate));
    if (rimRadius_ > 0) {
        const Vec3 tangent = u.cross(foot.spoke);
        const double mixed =
            foot.ground.normalRate(velocity).dot(tangent) - n.dot(u) * tangent.dot(axisRate);
        free -= rimRadius_ * square(mixed) /
                (rimRadius_ * foot.ground.bend(tangent) - n.dot(foot.spoke));
    }
    return {free, u.cross(perAxis)};
}

Vec3 TipMotion::turning(const Vec3& axis, const Vec3& momentum) const {
    return inverseTransverse_ * momentum + axialExcess_ * momentum.dot(axis) * axis;
}

Mat3 TipMotion::mobility(const Vec3& axis, const Vec3& arm) const {
    const Vec3 lever = arm.cross(axis);
    Mat3 matrix =
        axialExcess_ * lever * lever.transpose() - inverseTransverse_ * arm * arm.transpose();
    matrix.diagonal().array() += inverseMass_ + inverseTransverse_ * arm.squaredNorm();
    return matrix;
}

Vec3 TipMotion::angularVelocity(const TipVector& y) const {
    return turning(part<TipEntry::Axis>(y), part<TipEntry::Momentum>(y));
}

Quat TipMotion::orientation(const TipVector& y) const {
    const Vec3 axis = part<TipEntry::Axis>(y).normalized();
    const Vec3 startAxis = body_.now.place.rotation.col(2);
    const Vec3 hinge = startAxis.cross(axis);
    const Quat swing(1 + startAxis.dot(axis), hinge.x(), hinge.y(), hinge.z());
    return (swing * body_.now.orientation * turnAbout(Vec3::UnitZ(), y[TipEntry::Twist]))
        .normalized();
}

Loads TipMotion::loadsAt(const TipVector& y, const Vec3& angular) const {
    if (body_.laws.empty()) {
        return {};
    }
    Subject top = island_.subject(body_);
    top.now = {{orientation(y).toRotationMatrix(), part<TipEntry::Center>(y)},
               {part<TipEntry::Velocity>(y), angular}};
    top.time += y[TipEntry::Time];
    return body_.laws.loadsOn(top);
}

void TipMotion::remember(ContactMemory& memory) const {
    memory.normalForce = normalForce_;
    memory.centerOfPressure = arm_;
    memory.points[0].force.fill(normalForce_.norm());
    memory.friction[0].linear = memory.friction[1].linear = friction_;
}

TipVector TipMotion::rate(const TipVector& y) {
    const Vec3 v = part<TipEntry::Velocity>(y);
    const Vec3 u = part<TipEntry::Axis>(y);
    const Vec3 momentum = part<TipEntry::Momentum>(y);
    const Vec3 w = turning(u, momentum);
    const Vec3 axisRate = inverseTransverse_ * momentum.cross(u);
    const Foot foot = footOf(y);
    const Vec3& n = foot.ground.normal;
    const Vec3& arm = foot.arm;

    const Loads loads = loadsAt(y, w);
    const Vec3 fall =
        island_.model->laws.uniformAcceleration() + inverseMass_ * loads.total().linear;
    const Vec3& torque = loads.total().angular;
    const double drilling = w.dot(n);
    Vec3 couple = -material_.rollingDamping * (w - drilling * n); // for a unit load
    Vec3 slip = Vec3::Zero();
    Vec3 force;
    if (rolling_) {
        // d/dt (v + w x arm) = 0
        const Vec3 normalRate = foot.ground.normalRate(v + offset_ * axisRate);
        const Vec3 freeTurning = turning(u, torque) + axialExcess_ * momentum.dot(u) * axisRate;
        const Vec3 free =
            fall + freeTurning.cross(arm) + w.cross(offset_ * axisRate - ballRadius_ * normalRate);
        const Mat3 response = mobility(u, arm) + turning(u, couple).cross(arm) * n.transpose();
        force = -(response.inverse() * free);
    } else {
        slip = perpendicularPart(v + w.cross(arm), n);
        const double speed = slip.norm();
        const double patch = material_.patchRadius;
        const FrictionAxes axes =
            patch > 0 ? patchFriction(speed, patch * std::abs(drilling)) : FrictionAxes{1, 0};
        const double sliding = square(axes.sliding);
        const double boring = square(patch * axes.drilling);
        const double scale =
            material_.friction / std::sqrt(sliding * square(speed) + boring * square(drilling));
        const Vec3 perLoad = n - scale * sliding * slip;
        couple -= scale * boring * drilling * n;
        const auto [free, lever] = gapAcceleration(y, foot, axisRate);
        const double response = inverseMass_ + lever.dot(arm.cross(perLoad) + couple);
        failed_ = failed_ || !(response > 0);
        force = -(free + n.dot(fall) + lever.dot(torque)) / response * perLoad;
    }
    const double load = force.dot(n);
    const Vec3 friction = force - load * n;
    failed_ = failed_ || !(load > 0) || !foot.ground.onSurface ||
              (rolling_ && friction.squaredNorm() > square(*material_.staticFriction * load));

    const Vec3 startAxis = body_.now.place.rotation.col(2);
    TipVector rates;
    part<TipEntry::Center>(rates) = v;
    acceleration_ = fall + inverseMass_ * force;
    part<TipEntry::Velocity>(rates) = acceleration_;
    part<TipEntry::Axis>(rates) = axisRate;
    part<TipEntry::Momentum>(rates) = torque + arm.cross(force) + load * couple;
    rates[TipEntry::Twist] = w.dot(u + startAxis) / (1 + u.dot(startAxis));
    normalForce_ = load * n;
    friction_ = friction;
    arm_ = arm;
    part<TipEntry::NormalImpulse>(rates) = normalForce_;
    part<TipEntry::FrictionImpulse>(rates) = friction;
    Ledger powers;
    powers.book(Account::Friction, friction.dot(slip) + load * couple.dot(w));
    if (!body_.laws.empty()) {
        loads.book({v, w}, 1, powers);
    }
    std::ranges::copy(powers.entries(), &rates[TipEntry::Books]);
    rates[TipEntry::Time] = 1;
    return rates;
}

void TipMotion::project(TipVector& y) {
    part<TipEntry::Axis>(y).normalize();
    const auto [ground, spoke, arm] = footOf(y);
    const Vec3& n = ground.normal;
    // A gap that counts as closed stays as it is, as in RATTLE: closing it would cost energy.
    part<TipEntry::Center>(y) -= (ground.gap - std::clamp(ground.gap, -closedGap, closedGap)) * n;
    const Vec3 drift = part<TipEntry::Velocity>(y) + angularVelocity(y).cross(arm);
    const Mat3 response = mobility(part<TipEntry::Axis>(y), arm);
    const Vec3 impulse = rolling_ ? Vec3(-(response.inverse() * drift))
                                  : Vec3(-drift.dot(n) / n.dot(response * n) * n);
    part<TipEntry::Velocity>(y) += inverseMass_ * impulse;
    part<TipEntry::Momentum>(y) += arm.cross(impulse);
    slipSpeed_ = rolling_ ? 0 : drift.norm();
}

} // namespace polhode
