#include "physics/dynamics/exact/lone_top/tip_motion.h"

#include "physics/dynamics/solver/patch_friction.h"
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
