#include "physics/dynamics/exact/lone_top/tip_motion.h"

#include "physics/geometry/contact/collide.h"

#include <bit>

namespace polhode {
namespace {

/// Axes that agree to this (rad), or to this share of the body's radius, differ by rounding alone.
constexpr double sameAxis = 1e-12;

/// A rim that is tilted from its surface by less than this (rad) is about to lie flat on it.
constexpr double leastRimTilt = 0.01;

/// The surface at the end of a tick is the one assumed if its normal is within this (rad).
constexpr double sameSurfaceTurn = 1e-5;

/// Whether its inertia is round about its z axis, and this point of it lies on that.
bool isRoundAbout(const BodyModel& body, const Vec3& point) {
    return point.head<2>().norm() <= sameAxis * body.radius && body.rotor.isSymmetric() &&
           (body.rotor.isIsotropic() || body.rotor.inverse().axis3.head<2>().norm() <= sameAxis);
}

/// For a point in the solid's frame.
bool liesOn(const Ring& ring, const Vec3& point, double gap) {
    const double distance = Vec2(point.head<2>().norm() - ring.radius, point.z() - ring.z).norm();
    return std::abs(distance - ring.rounding) <= std::abs(gap) + seamTolerance;
}

/// The rotation that follows `start` by a twist about its z axis, and then by the shortest turn
/// that takes that to `axis`.
Mat3 rotationTo(const Vec3& axis, const Mat3& start, math::SinCos twist) {
    const Vec3 across = twist.cos * start.col(0) + twist.sin * start.col(1);
    const Vec3 first =
        across - across.dot(axis) / (1 + axis.dot(start.col(2))) * (axis + start.col(2));
    Mat3 rotation;
    rotation << first, axis.cross(first), axis;
    return rotation;
}

int firstOf(PointSet points) {
    return std::countr_zero(points.to_ulong());
}

template <int Entry, class Vector>
auto part(Vector& y) {
    return y.template segment<3>(Entry);
}

} // namespace

const Ring* TipMotion::tipOf(const Contact& contact, const World& world) {
    const Collider& collider = contact.pieceA().collider;
    const auto* solid = std::get_if<Revolved>(&collider.geometry);
    if (solid == nullptr || contact.b->isDynamic() || contact.closedPoints().count() != 1 ||
        !contact.isOnePair() || onlyTurningAxis(*contact.a->model, world)) {
        return nullptr;
    }
    const ContactPoint& point = contact.now()[firstOf(contact.closedPoints())];
    if (point.gap < -allowedOverlap ||
        std::abs(contact.rateAt(point, contact.relativeMotion())) > restingRate) {
        return nullptr;
    }
    const Transform place = frameOf(collider, contact.a->now.place);
    const bool isUpright = collider.placement.rotation.col(2).head<2>().norm() <= sameAxis;
    const auto tip = std::ranges::find_if(solid->rings, [&](const Ring& ring) {
        return (isUpright || ring.radius == 0) &&
               std::ranges::all_of(contact.now().points(), [&](const ContactPoint& near) {
                   return liesOn(ring, place.toLocal(near.position), near.gap);
               });
    });
    return tip != solid->rings.end() ? &*tip : nullptr;
}

TipMotion::TipMotion(const Contact& contact, const Ring& tip, Vec3 fall)
    : contact_(contact), body_(*contact.a), material_(contact.material),
      point_(firstOf(contact.closedPoints())),
      surface_(contact.pieceB().collider, contact.b->now.place, contact.now()[point_],
               body_.center()),
      fall_(std::move(fall)),
      tipCenter_(contact.pieceA().collider.placement.toWorld({0, 0, tip.z})),
      isRound_(isRoundAbout(*body_.model, tipCenter_)),
      needsTwist_(!isRound_ || body_.jointed || body_.laws.dependOnTurning(*body_.model)),
      groundMoves_(!contact.b->velocity().linear.isZero(0) ||
                   !contact.b->velocity().angular.isZero(0)),
      inverseMass_(1 / body_.model->mass), ballRadius_(tip.rounding), rimRadius_(tip.radius),
      inverseInertia_(body_.model->rotor.inverse()), lastNormal_(contact.now()[point_].normal) {
    const Vec3 slip =
        perpendicularPart(contact.velocityAt(contact.now()[point_].position), lastNormal_);
    const Vec3 roll = perpendicularPart(contact.relativeMotion().angular, lastNormal_);
    rolling_ = material_.patchRadius == 0 && rimRadius_ == 0 && slip.norm() < stuckSpeed;
    held_ = material_.rollingFriction > 0 && rimRadius_ == 0 &&
            roll.norm() * body_.model->radius < stuckSpeed;
}

TipVector TipMotion::start() const {
    TipVector y;
    y << body_.center(), body_.velocity().linear, body_.now.place.rotation.col(2),
        body_.velocity().momentum, 0;
    return y;
}

void TipMotion::moveTo(const TipVector& y) {
    const Vec3 axis = part<TipEntry::Axis>(y);
    if (needsTwist_) {
        rotation_ = rotationTo(axis, body_.now.place.rotation, math::sinCos(y[TipEntry::Twist]));
    }
    if (isRound_) {
        inverseInertia_.axis3 = axis;
        offset_ = tipCenter_.z() * axis;
    } else {
        inverseInertia_ = body_.model->rotor.inverse().turnedBy(rotation_);
        offset_ = rotation_ * tipCenter_;
    }
    turning_ = inverseInertia_ * part<TipEntry::Momentum>(y);
}

Kinematics TipMotion::kinematics(const TipVector& y) const {
    return {{needsTwist_ ? rotation_
                         : rotationTo(part<TipEntry::Axis>(y), body_.now.place.rotation, {0, 1}),
             part<TipEntry::Center>(y)},
            {part<TipEntry::Velocity>(y), turning_}};
}

Quat TipMotion::orientation(const TipVector& y) const {
    const Vec3 axis = part<TipEntry::Axis>(y);
    const Vec3 startAxis = body_.now.place.rotation.col(2);
    const Vec3 hinge = startAxis.cross(axis);
    const Quat swing(1 + startAxis.dot(axis), hinge.x(), hinge.y(), hinge.z());
    return (swing * body_.now.orientation).normalized() *
           turnAbout(Vec3::UnitZ(), y[TipEntry::Twist]);
}

// `surface_` lies where the ground was as the tick began.
Probe TipMotion::probe(const Vec3& point, const Transform& ground) const {
    if (!groundMoves_) {
        return surface_.probe(point);
    }
    const Transform& start = contact_.b->now.place;
    Probe found = surface_.probe(start.toWorld(ground.toLocal(point)));
    found.normal = ground.rotation * start.directionToLocal(found.normal);
    found.around = ground.rotation * start.directionToLocal(found.around);
    return found;
}

// The normal turns so little across a rim that the last one finds its deepest point well enough.
TipMotion::Foot TipMotion::footOf(const TipVector& y, const Transform& ground) {
    const Vec3 axis = part<TipEntry::Axis>(y);
    const Vec3 middle = part<TipEntry::Center>(y) + offset_;
    if (rimRadius_ == 0) {
        Probe under = probe(middle, ground);
        under.gap -= ballRadius_;
        return {under, Vec3::Zero(), offset_ - ballRadius_ * under.normal};
    }
    const Probe under =
        probe(middle - rimRadius_ * perpendicularPart(lastNormal_, axis).normalized(), ground);
    lastNormal_ = under.normal;
    const Vec3 uphill = perpendicularPart(under.normal, axis);
    const double tilt = uphill.norm();
    // In a tight hollow, a rim that is nearly level has a second dip.
    const double hollowness = 4 * rimRadius_ * surface_.maxCurvature();
    failed_ = failed_ || tilt < leastRimTilt + hollowness;
    return {under, -uphill / tilt, offset_ - rimRadius_ / tilt * uphill};
}

TipMotion::Stage TipMotion::stageOf(const TipVector& y, const Kinematics& ground,
                                    const Vec3& force) {
    const Vec3 axis = part<TipEntry::Axis>(y);
    Stage at{axis,
             turning_.cross(axis),
             turning_.cross(offset_),
             footOf(y, ground.place),
             fall_ + inverseMass_ * force,
             {part<TipEntry::Velocity>(y), turning_},
             {},
             Vec3::Zero()};
    if (groundMoves_) {
        const Vec3& spin = ground.velocity.angular;
        const Vec3 circling = spin.cross(part<TipEntry::Center>(y) - ground.place.position);
        at.carried = {ground.velocity.linear + circling, spin};
        at.inward = spin.cross(circling);
        at.relative += -at.carried;
    }
    return at;
}

[[gnu::flatten]] void TipMotion::findRates(const TipVector& y, const Kinematics& ground,
                                           const Spatial& wrench, TipVector& rates,
                                           Ledger& powers) {
    const Stage at = stageOf(y, ground, wrench.linear);
    const Vec3 apparent = wrench.angular + part<TipEntry::Momentum>(y).cross(turning_);
    const auto [force, couple, slip] = held_ ? holdingGrip(at, apparent) : gripUnder(at, apparent);

    const Vec3& n = at.foot.ground.normal;
    const double load = force.dot(n);
    normalForce_ = load * n;
    friction_ = force - normalForce_;
    arm_ = at.foot.arm;
    acceleration_ = at.fall + inverseMass_ * force;
    failed_ = failed_ || !(load > 0) || !at.foot.ground.onSurface ||
              (rolling_ && friction_.squaredNorm() > square(*material_.staticFriction * load));

    const Vec3 startAxis = body_.now.place.rotation.col(2);
    const Vec3 torque = arm_.cross(force) + couple;
    part<TipEntry::Center>(rates) = part<TipEntry::Velocity>(y);
    part<TipEntry::Velocity>(rates) = acceleration_;
    part<TipEntry::Axis>(rates) = at.axisRate;
    part<TipEntry::Momentum>(rates) = wrench.angular + torque;
    rates[TipEntry::Twist] = turning_.dot(at.axis + startAxis) / (1 + at.axis.dot(startAxis));
    powers.book(Account::Friction, friction_.dot(slip) + couple.dot(at.relative.angular));
    if (groundMoves_) {
        powers.book(Account::Drive, power({force, torque}, at.carried));
    }
}

bool TipMotion::settle(TipVector& y, const Kinematics& ground) {
    part<TipEntry::Axis>(y).normalize();
    moveTo(y);
    const Stage at = stageOf(y, ground, Vec3::Zero());
    const auto& [under, spoke, arm] = at.foot;
    const Vec3& n = under.normal;
    // A gap that counts as closed stays as it is, as in RATTLE: closing it would cost energy.
    part<TipEntry::Center>(y) -= (under.gap - std::clamp(under.gap, -closedGap, closedGap)) * n;
    const Vec3 drift = at.relative.at(arm);
    const double mobility = inverseMass_ + arm.cross(n).dot(inverseInertia_ * arm.cross(n));
    const Vec3 impulse = rolling_ ? impulseFor(arm, -drift) : Vec3(-drift.dot(n) / mobility * n);
    part<TipEntry::Velocity>(y) += inverseMass_ * impulse;
    part<TipEntry::Momentum>(y) += arm.cross(impulse);
    slipSpeed_ = rolling_ ? 0 : drift.norm();
    if (surface_.knowsItsEdges()) {
        return true;
    }
    Manifold found;
    found.axis = contact_.now().axis;
    collide(contact_.pieceA().collider,
            {orientation(y).toRotationMatrix(), part<TipEntry::Center>(y)},
            contact_.pieceB().collider, ground.place, allowedOverlap, found);
    return found.size() == 1 && std::abs(found[0].gap) <= 2 * closedGap &&
           (found[0].normal - n).norm() <= sameSurfaceTurn;
}

void TipMotion::store(const TipVector& y, double duration, Contact& contact) const {
    const Quat turn = orientation(y);
    const Vec3 momentum = part<TipEntry::Momentum>(y);
    contact.a->arrive({{turn.toRotationMatrix(), part<TipEntry::Center>(y)}, turn},
                      {part<TipEntry::Velocity>(y), inverseInertia_ * momentum, momentum},
                      duration);
    contact.a->acceleration = acceleration_;
    contact.slip = slipSpeed_;
    ContactMemory& memory = contact.memory;
    memory.normalForce = normalForce_;
    memory.centerOfPressure = arm_;
    memory.points[point_].force.fill(normalForce_.norm());
    memory.friction[0].linear = memory.friction[1].linear = friction_;
}

} // namespace polhode
