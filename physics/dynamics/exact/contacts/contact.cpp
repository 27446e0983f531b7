#include "physics/dynamics/exact/contacts/contact.h"

#include "physics/core/limits.h"
#include "physics/dynamics/exact/contacts/persistent_manifold.h"
#include "physics/dynamics/model/arrival.h"
#include "physics/geometry/contact/collide.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// Pieces that started inside each other are entangled while they overlap by more than this share
/// of the thinner one's half-thickness.
constexpr double entanglingShare = 0.01;

/// A point inherits the warm start of a lost one within this share of the bodies' size.
constexpr double samePlaceShare = 0.05;

/// With fewer points, a curved surface may be rolling.
constexpr int pointsOfFace = 3;

/// A top's first piece is its driver, which is round whatever shape the others have.
double sweepOfPiece(const Mover& mover, int piece) {
    if (mover.sweepSpeed == 0 || mover.model->envelopes.empty() || piece != 0) {
        return mover.sweepSpeed;
    }
    const double spin = mover.velocity().angular.dot(mover.now.place.rotation.col(2));
    return std::max(mover.sweepSpeed - std::abs(spin) * mover.model->sweep.enveloped, 0.0);
}

/// A lower bound on the gap between two colliders: that from a ball round the first to the second's
/// box.
double leastGap(const Collider& a, const Transform& placeA, const Collider& b,
                const Transform& placeB) {
    const Vec3 centre =
        b.placement.toLocal(placeB.toLocal(placeA.toWorld(a.placement.toWorld(a.bounds.center()))));
    return b.bounds.exteriorDistance(centre) - a.size;
}

} // namespace

void Contact::assignPair(PiecePair& pair, const Manifold& manifold, double margin) {
    parts_.clear();
    parts_.push_back(&pair);
    now() = manifold;
    startMargin_ = margin;
    untouched_ = true;
}

void Contact::addPair(PiecePair& pair) {
    parts_.push_back(&pair);
    untouched_ = false;
}

void Contact::begin(Mover& first, Mover& second, const World& world, ContactRegion& region) {
    a = &first;
    b = &second;
    const auto known = std::ranges::find_if(
        parts_, [](const PiecePair* part) { return part->remembered != nullptr; });
    if (known != parts_.end()) {
        memory = *(*known)->remembered;
    } else {
        memory = {key()};
    }
    if (!isOnePair()) {
        memory.persistentManifold = nullptr; // the memory may pass to another of its pairs
    } else if (const PiecePair& pair = *parts_.front(); !pair.isFollowed) {
        memory.persistentManifold = pair.persistentManifold;
    }
    memory.reuseDistance = 0;
    clearTally();
    if (!std::exchange(untouched_, false)) {
        now().axis = parts_.front()->axis;
        find(a->now.place, b->now.place, startMargin_, current_, region);
    }
    thickness = pieceA().collider.halfThickness + pieceB().collider.halfThickness;
    const double thinner =
        std::min(pieceA().collider.halfThickness, pieceB().collider.halfThickness);
    entangled = memory.startedInside && thinner > 0 && -now().clearance > entanglingShare * thinner;
    material = entangled ? Material{0, 0, 0} : mix(pieceA(), pieceB(), world);
    size = std::min(a->model->size(), b->isDynamic() ? b->model->size() : infinity);
    recoils = 0;
    timeSkipped = slip = slidingWork = rollingWork = landedAt = stepImpulse = 0;
    slid = rolled = still_ = false;
    adoptFound();
}

void Contact::find(const Transform& placeA, const Transform& placeB, double margin, int which,
                   ContactRegion& region) {
    Manifold& manifold = manifolds_[which];
    if (isOnePair()) {
        const double least =
            now().empty() && pieceB().collider.isConvex() && !pieceA().collider.isBall()
                ? leastGap(pieceA().collider, placeA, pieceB().collider, placeB)
                : 0;
        if (least > margin) {
            manifold.clear();
            manifold.clearance = least;
        } else {
            collide(pieceA().collider, placeA, pieceB().collider, placeB, margin, manifold);
        }
        return;
    }
    region.clear();
    for (PiecePair* part : parts_) {
        manifold.axis = part->axis;
        collide(part->a->collider, placeA, part->b->collider,
                part->still != nullptr ? *part->still : placeB, margin, manifold);
        const PairKey& key = part->key;
        if (part->isInCluster) {
            // A model numbers its own features, and they keep their ids from patch to patch.
            region.addWithSalt(manifold,
                               scatteredFeature(part->a->collider.isPatch() ? 0 : key.pieceA,
                                                part->b->collider.isPatch() ? 0 : key.pieceB));
        } else {
            region.add(manifold, key.pieceA, key.pieceB + mostPiecesInScene * key.bodyB);
        }
    }
    if (parts_.front()->isInCluster) {
        region.mergeCluster(manifold, sources_[which]);
    } else {
        region.merge(manifold, sources_[which]);
    }
}

void Contact::findNow(double margin, ContactRegion& region) {
    find(a->now.place, b->now.place, margin, current_, region);
    adoptFound();
}

bool Contact::mayRoll() const {
    const auto isFaceted = [](const Piece& piece) {
        return std::holds_alternative<Polytope>(piece.collider.geometry) ||
               std::holds_alternative<Plane>(piece.collider.geometry);
    };
    return now().size() < pointsOfFace && !(isFaceted(pieceA()) && isFaceted(pieceB()));
}

void Contact::keepPoints(double stillShare) {
    memory.reuseDistance = isOnePair() && !mayRoll() ? stillShare * size : 0;
}

void Contact::handOnManifold() {
    // A ball's point costs less to find than to store. On scenery the next tick may be a lone
    // top's, which takes no steps and needs every point within the tick's reach.
    const bool ofBall = pieceA().collider.isBall() || pieceB().collider.isBall();
    if (!still_ && isOnePair() && !now().empty() && !ofBall && b->isDynamic()) {
        memory.persistentManifold =
            std::make_shared<PersistentManifold>(now(), a->now.place, b->now.place, 0);
    }
}

void Contact::findEnd(double step, double nextStep, double stillShare, ContactRegion& region) {
    const double speed = speedBound();
    const double shift = step * std::max(speed / size, a->turning + b->turning);
    endShift_ = shift_ + shift;
    still_ = !now().empty() && endShift_ < stillShare;
    keepPoints(still_ ? stillShare : 0);
    if (still_) {
        end() = now();
        const Spatial motion = relativeMotion();
        double least = infinity;
        for (ContactPoint& point : end().points()) {
            point.gap += step * rateAt(point, motion);
            least = std::min(least, point.gap);
        }
        end().clearance = least;
        if (!isOnePair()) {
            sources_[1 - current_] = sources_[current_];
        }
        for (PointMemory& point : std::span(memory.points).first(memory.count)) {
            point.curving = 0;
        }
        memory.turnRate = 0;
        memory.slipChange = {};
        return;
    }
    // If later steps may keep these points, they must include all that could close in those.
    const double margin = contactMargin(speed, std::max(step, nextStep)) +
                          (shift < stillShare && !now().empty() ? stillShare * size : 0);
    end().axis = now().axis;
    if (const double clearance = now().clearance - margin; clearance > margin) {
        end().clear();
        end().clearance = clearance;
    } else {
        find(a->end.place, b->end.place, margin, 1 - current_, region);
    }
}

void Contact::measureRates() {
    startSpeed = speedBound();
    const Spatial motion = relativeMotion();
    for (int i = 0; i < now().size(); ++i) {
        startRate[i] = rateAt(now()[i], motion);
    }
}

double Contact::timeToImpact() const {
    double soonest = infinity;
    for (int i = 0; i < now().size(); ++i) {
        soonest = std::min(soonest, timeToClose(now()[i].gap, startRate[i], landingSpeed));
    }
    return soonest;
}

// A point that bore a load would close at that force over the mass.
void Contact::measureStart() {
    resting = false;
    measureRates();
    closingAcceleration = 0;
    const Vec3 acceleration = a->acceleration - b->acceleration;
    const double inverseMass = a->solver->inverseMass.x() + b->solver->inverseMass.x();
    double load = 0;
    for (int i = 0; i < now().size(); ++i) {
        closingAcceleration = std::max(closingAcceleration, -now()[i].normal.dot(acceleration));
        load += memory.points[i].force[1];
    }
    closingAcceleration += load * inverseMass;
}

void Contact::adoptFound() {
    centers_ = {a->center(), b->center()};
    shift_ = 0;
    adoptManifold();
}

void Contact::adoptManifold() {
    placed_ = false;
    pointCount_ = now().size();
    memory.axis = now().axis;
    const auto points = now().points();
    const std::span known(memory.points.data(), static_cast<std::size_t>(memory.count));
    if (points.empty()) {
        memory.count = 0;
    } else if (!std::ranges::equal(points, known, {}, &ContactPoint::feature,
                                   &PointMemory::feature)) {
        carryWarmStarts();
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        memory.points[i].arm = armOnA(points[i].position).cast<float>();
    }
}

// Where the edges of two faces are flush, a point changes its feature at the least motion. Its
// force then goes to the point that has taken its place.
void Contact::carryWarmStarts() {
    const auto points = now().points();
    std::array<PointMemory, Manifold::capacity> carried;
    for (std::size_t i = 0; i < points.size(); ++i) {
        carried[i].feature = points[i].feature;
    }
    for (const PointMemory& old : std::span(memory.points).first(memory.count)) {
        const auto distance = [&](const ContactPoint& point) {
            return point.feature == old.feature
                       ? 0
                       : (armOnA(point.position) - old.arm.cast<double>()).squaredNorm();
        };
        const auto nearest = std::ranges::min_element(points, {}, distance);
        if (distance(*nearest) <= square(samePlaceShare * size)) {
            PointMemory& heir = carried[nearest - points.begin()];
            heir.force = {heir.force[0] + old.force[0], heir.force[1] + old.force[1]};
            heir.curving =
                heir.curving == 0 || heir.feature == old.feature ? old.curving : heir.curving;
        }
    }
    memory.points = carried;
    memory.count = now().size();
}

void Contact::advance() {
    current_ = 1 - current_;
    shift_ = endShift_;
    if (!still_) {
        adoptFound();
    }
}

double Contact::speedBound() const {
    return (a->velocity().linear - b->velocity().linear).norm() + sweepOfPiece(*a, key().pieceA) +
           sweepOfPiece(*b, key().pieceB);
}

double Contact::margin(double step) const {
    return contactMargin(speedBound(), step);
}

PointSet Contact::closedPoints(double within) const {
    PointSet closed;
    for (int i = 0; i < now().size(); ++i) {
        closed[i] = now()[i].gap <= within;
    }
    return closed;
}

void Contact::clearTally() const {
    for (PiecePair* part : parts_) {
        part->normalImpulse = part->frictionImpulse = Vec3::Zero();
    }
}

// Friction is shared among the pairs as the load is.
void Contact::tally(const Vec3& frictionImpulse) {
    if (const double load = block.load(); load > 0) {
        const Vec3 frictionPerLoad = (1 / load) * frictionImpulse;
        for (const NormalRow& row : block.rows()) {
            tallyPoint(row.point, row.impulse, frictionPerLoad);
        }
    }
}

void Contact::tally(const Vec3& normalImpulse, const Vec3& frictionImpulse) {
    parts_.front()->normalImpulse += normalImpulse;
    parts_.front()->frictionImpulse += frictionImpulse;
}

const PairKey& Contact::lastingKey() const {
    return isOnePair() ? key() : std::ranges::max(parts_, {}, [](const PiecePair* part) {
                                     return part->normalImpulse.squaredNorm();
                                 })->key;
}

void Contact::takeReadings() const {
    for (int i = 0; i < now().size(); ++i) {
        PiecePair& part = partOf(i);
        part.gap = std::min(part.gap, isOnePair() ? now().clearance : now()[i].gap);
        part.slip = slip;
    }
}

} // namespace polhode
