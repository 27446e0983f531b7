#include "physics/dynamics/approximate/pair_examiner.h"

#include "physics/dynamics/approximate/gap_watch.h"
#include "physics/dynamics/approximate/look_ahead.h"
#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/tolerances.h"
#include "physics/geometry/contact/ball_pair.h"
#include "physics/geometry/contact/collide.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// A ball that is this share of its size from an edge meets it within 0.005 rad of the true normal.
constexpr double touchShare = 1e-5;
/// In a crowd, a pair counts as touching within this fraction of its size.
constexpr double crowdedTouchShare = 0.03;
/// In a crowd, balls that pass each other by less than this share of their size in a stride meet
/// as they stand, which turns their normal by under a milliradian.
constexpr double crowdedBallShare = 1e-3;

/// The most overlap that counts as sag under load, as a fraction of the body's size.
constexpr double greatestLiftShare = 0.01;

/// Normals this close (squared) are one, to single precision.
constexpr float sameNormal = 1e-12F;

StrideMaterial strideMaterialOf(const Material& m) {
    const auto single = [](double value) { return static_cast<float>(value); };
    return {single(m.friction),        single(m.staticFriction.value_or(m.friction)),
            single(m.restitution),     single(m.patchRadius),
            single(m.rollingFriction), single(m.rollingDamping)};
}

/// See `StrideLimits::addContact`.
double thicknessOf(const Candidate& pair) {
    return pair.a.size + std::min(pair.a.size, pair.b.halfThicknessOf(pair.key.pieceB));
}

void keepManifold(const CachedPair& pair, std::span<const StridePoint> points,
                  ManifoldCache::Chunk& kept) {
    CachedPair& copy = kept.pairs.emplace_back(pair);
    copy.firstPoint = static_cast<std::uint16_t>(kept.points.size());
    copy.pointCount = static_cast<std::uint8_t>(points.size());
    for (const StridePoint& point : points) {
        kept.points.push_back(point);
    }
}

/// Gives the points their forces, and returns whether any bears a load.
bool warmStart(const WarmStart& last, std::span<StridePoint> points, float level) {
    bool loaded = false;
    for (StridePoint& point : points) {
        point.force = point.gap < level ? static_cast<float>(last.forceAt(point.feature)) : 0;
        loaded |= point.force > 0;
    }
    return loaded;
}

} // namespace

PairExaminer::Finding PairExaminer::examine(const Candidate& pair, StrideContact& contact,
                                            StridePoint* room, const Output& output) {
    contact.key = pair.key;
    contact.size = static_cast<float>(pair.a.size);
    contact.points = {};
    contact.startGap = absentGap;
    if (pair.a.isBall && pair.b.isBall) {
        meetBalls(pair, contact, room);
    } else {
        meetSolids(pair, contact, room, output.kept);
    }
    if (contact.points.empty() && contact.startGap > pair.margin()) {
        return Finding::Apart;
    }
    bool oneNormal = true;
    for (const StridePoint& point : contact.points) {
        contact.startGap = std::min(contact.startGap, point.gap);
        oneNormal &= (point.normal - room->normal).squaredNorm() <= sameNormal;
    }
    output.limits.addContact(pair.velocity(), contact.startGap, thicknessOf(pair));
    if (const std::pair pieces(&pair.a.madeOf(pair.key.pieceA), &pair.b.madeOf(pair.key.pieceB));
        std::exchange(mixedPieces_, pieces) != pieces) {
        output.materials.push_back(
            strideMaterialOf(mix(*pieces.first, *pieces.second, model_.world)));
    }
    contact.material = &output.materials.back();
    const auto level = static_cast<float>(levelShare * pair.a.size);
    const bool loaded =
        pair.last != nullptr && warmStart(*pair.last, {room, contact.points.size()}, level);
    contact.friction = loaded ? pair.last->friction : Vec3f::Zero();
    contact.torque = loaded ? pair.last->torque : Vec3f::Zero();
    if (pair.last != nullptr && pair.last->startedInside && contact.startGap < -level) {
        return Finding::Easing;
    }
    if (loaded) {
        return Finding::Near;
    }
    if (contact.points.empty()) {
        return Finding::Deferred;
    }
    if (crowded_ && oneNormal && staysOpen(pair, room->normal, contact.startGap)) {
        contact.axis = room->normal;
        return Finding::Deferred;
    }
    return Finding::Near;
}

/// Whether the gap would last the stride at the bodies' present velocities. A wrong guess costs
/// only time, since `GapWatch` still admits the contact.
bool PairExaminer::staysOpen(const Candidate& pair, const Vec3f& axis, double gap) const {
    const double closing = axis.cross(pair.a.swing).norm() + axis.cross(pair.b.swing).norm() -
                           axis.cast<double>().dot(pair.velocity());
    return gap > std::max(closing, 0.0) * duration_ + 2 * gapRoundingShare * pair.a.size;
}

/// `lookAhead` in closed form: the first root of |apart + velocity t| = the sum of the radii.
void PairExaminer::meetBalls(const Candidate& pair, StrideContact& contact,
                             StridePoint* room) const {
    Vec3 apart = pair.a.center - pair.b.center;
    const double radii = pair.a.size + pair.b.size;
    if (apart.squaredNorm() > square(radii + pair.margin())) {
        return;
    }
    const Vec3 velocity = pair.velocity();
    const double excess = apart.squaredNorm() - square(radii);
    const double closing = -apart.dot(velocity);
    double wait = 0;
    const double slightest = crowded_ ? crowdedBallShare * pair.a.size : 0;
    if (velocity.squaredNorm() * square(duration_) > square(slightest) && excess > 0 &&
        closing > 0) {
        const double discriminant = square(closing) - velocity.squaredNorm() * excess;
        wait = discriminant > 0 ? excess / (closing + std::sqrt(discriminant))
                                : closing / velocity.squaredNorm();
        wait = wait < horizonFactor * duration_ ? wait : 0;
        apart += wait * velocity;
    }
    const BallPair balls(apart, pair.a.size, pair.b.size);
    const Vec3 normal = balls.normal();
    contact.apart = apart.cast<float>();
    contact.axis = normal.cast<float>();
    *room = {contact.axis,
             (-(pair.a.size + balls.gap / 2) * normal).cast<float>(),
             static_cast<float>(balls.gap + std::max(0.0, -wait * normal.dot(velocity))),
             0,
             static_cast<float>(balls.gap),
             0};
    contact.points = {room, 1};
}

void PairExaminer::meetSolids(const Candidate& pair, StrideContact& contact, StridePoint* room,
                              ManifoldCache::Chunk& kept) {
    const Vec3f apart = (pair.a.center - pair.b.center).cast<float>();
    contact.apart = apart;
    // A plane's axis is older than that of a manifold which was found in the middle of a stride.
    if (pair.last != nullptr && (pair.cached == nullptr || pair.cached->isPlane)) {
        contact.axis = pair.last->axis;
    } else {
        contact.axis = pair.cached != nullptr ? pair.cached->axis : Vec3f::Zero();
    }
    if (pair.cached != nullptr && !pair.cached->isPlane && reuseManifold(pair, contact, room)) {
        keepManifold(*pair.cached, {pair.cachedPoints, pair.cached->pointCount}, kept);
        return;
    }
    if (crowded_ && (pair.last == nullptr || pair.last->count == 0) &&
        findPlane(pair, contact, kept)) {
        return;
    }
    const float reach = measure(pair, contact, room);
    if (crowded_) {
        keepManifold({pair.key, pair.a.turn, pair.b.turn, apart, contact.axis, reach},
                     contact.points, kept);
    }
}

bool PairExaminer::reuseManifold(const Candidate& pair, StrideContact& contact,
                                 StridePoint* room) const {
    const CachedPair& cached = *pair.cached;
    const double size =
        std::min(pair.a.size, std::max(pair.b.halfThicknessOf(pair.key.pieceB), pair.b.size));
    if (pair.margin() > cached.reach ||
        pair.velocity().squaredNorm() * square(duration_) > square(crowdedTouchShare * size)) {
        return false;
    }
    const PairShift shift(cached, pair.a, pair.b);
    if (!shift.isSlight(size)) {
        return false;
    }
    for (std::size_t i = 0; i < cached.pointCount; ++i) {
        room[i] = pair.cachedPoints[i];
        room[i].gap = room[i].measuredGap = shift.gapOf(cached, pair.cachedPoints[i]);
    }
    contact.points = {room, cached.pointCount};
    return true;
}

/// A plane's gap is less than the true one, so it must not be what shortens the stride.
bool PairExaminer::planeWillDo(const Candidate& pair, const Vec3f& axis, double gap) const {
    if (gap > pair.margin()) {
        return true;
    }
    return staysOpen(pair, axis, gap) &&
           pair.velocity().squaredNorm() * square(duration_) <=
               square(StrideLimits::longestPass(gap, thicknessOf(pair)));
}

/// Returns whether a plane, old or new, keeps the pair apart. The contact then has its gap.
bool PairExaminer::findPlane(const Candidate& pair, StrideContact& contact,
                             ManifoldCache::Chunk& kept) {
    const auto take = [&](const CachedPair& plane, float gap) {
        if (!planeWillDo(pair, plane.axis, gap)) {
            return false;
        }
        contact.axis = plane.axis;
        contact.startGap = gap;
        kept.pairs.push_back(plane);
        return true;
    };
    if (const CachedPair* old = pair.cached;
        old != nullptr && old->isPlane &&
        take(*old, PairShift(*old, pair.a, pair.b).clearanceOf(*old, pair.a, pair.b))) {
        return true;
    }
    readShapes_ = true;
    const Collider& a = pair.a.pieces[pair.key.pieceA].collider;
    const Collider& b = pair.b.pieces[pair.key.pieceB].collider;
    const Vec3f guess = contact.axis.isZero() ? contact.apart.normalized() : contact.axis;
    if (guess.isZero()) {
        return false;
    }
    const Vec3 axis = guess.cast<double>();
    const auto gap = static_cast<float>(
        axis.dot(pair.a.center - pair.b.center) -
        reachAlong(a, state_.bodies[pair.key.bodyA].orientation.conjugate() * -axis) -
        reachAlong(b, state_.bodies[pair.key.bodyB].orientation.conjugate() * axis));
    return take({pair.key, pair.a.turn, pair.b.turn, contact.apart, guess, gap, 0, 0, true}, gap);
}

[[gnu::noinline]] float PairExaminer::measure(const Candidate& pair, StrideContact& contact,
                                              StridePoint* room) {
    readShapes_ = true;
    const PairKey& key = pair.key;
    const Vec3 velocity = pair.velocity();
    const double touch = (crowded_ ? crowdedTouchShare : touchShare) * contact.size;
    Encounter encounter{&pair.a.pieces[key.pieceA].collider,
                        &pair.b.pieces[key.pieceB].collider,
                        placeOf(state_.bodies[key.bodyA]),
                        placeOf(state_.bodies[key.bodyB]),
                        velocity,
                        duration_,
                        pair.margin(),
                        touch,
                        crowded_ ? Precision::Rough : Precision::Exact};
    // A body that has sagged into one tile would see the side of the next as a wall.
    Vec3 lift = Vec3::Zero();
    if (!pair.b.isDynamic) {
        const double sag = std::min(state_.bodies[key.bodyA].penetration + allowedOverlap,
                                    greatestLiftShare * contact.size);
        lift = -sag * model_.laws.uniformAcceleration().normalized();
        encounter.placeA.position += lift;
    }
    manifold_.axis = contact.axis.cast<double>();
    const double wait = lookAhead(encounter, manifold_);
    contact.points = {room, manifold_.points().size()};
    for (const ContactPoint& point : manifold_.points()) {
        const double closed = std::max(0.0, -wait * point.normal.dot(velocity));
        *room++ = {point.normal.cast<float>(),
                   (point.position - encounter.placeA.position).cast<float>(),
                   static_cast<float>(point.gap + closed - point.normal.dot(lift)),
                   0,
                   static_cast<float>(point.gap),
                   point.feature};
    }
    // The search for a ball's one point leaves no axis.
    const bool ofBall = (pair.a.isBall || pair.b.isBall) && manifold_.size() == 1;
    contact.axis = (ofBall ? manifold_[0].normal : manifold_.axis).cast<float>();
    contact.apart = (encounter.placeA.position - encounter.placeB.position).cast<float>();
    return wait > 0 ? 0 : static_cast<float>(pair.margin() + touch);
}

} // namespace polhode
