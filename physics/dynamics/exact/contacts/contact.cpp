#include "physics/dynamics/exact/contacts/contact.h"

#include "physics/core/limits.h"
#include "physics/dynamics/model/arrival.h"
#include "physics/geometry/contact/collide.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// Pieces that started inside each other are entangled while they overlap by more than this share
/// of the thinner one's half-thickness.
constexpr double entanglingShare = 0.01;

/// A manifold with fewer points may be rolling, so its points are not fixed in the body.
constexpr int pointsOfFace = 3;

/// A top's first piece is its driver, which is round whatever shape the others have.
double sweepOfPiece(const Mover& mover, int piece) {
    if (mover.sweepSpeed == 0 || mover.model->envelopes.empty() || piece != 0) {
        return mover.sweepSpeed;
    }
    const double spin = mover.velocity().angular.dot(mover.now.place.rotation.col(2));
    return std::max(mover.sweepSpeed - std::abs(spin) * mover.model->sweep.enveloped, 0.0);
}

/// A lower bound on the gap between two colliders: that from a ball round the first to the second,
/// if it is a ball, or else to its box.
double leastGap(const Collider& a, const Transform& placeA, const Collider& b,
                const Transform& placeB) {
    const Vec3 centre =
        b.placement.toLocal(placeB.toLocal(placeA.toWorld(a.placement.toWorld(a.bounds.center()))));
    return (b.isBall() ? (centre - b.bounds.center()).norm() - b.size
                       : b.bounds.exteriorDistance(centre)) -
           a.size;
}

} // namespace

void Contact::assignPair(PiecePair& pair, const Manifold& manifold, double margin) {
    parts_.assign(1, &pair);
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
    memory = known != parts_.end() ? *(*known)->remembered : ContactMemory{key()};
    memory.persistentManifold = parts_.front()->persistentManifold;
    memory.reuseDistance = 0;
    for (PiecePair* part : parts_) {
        part->normalImpulse = part->frictionImpulse = Vec3::Zero();
    }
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
        const double least = now().empty() && pieceB().collider.isConvex()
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

void Contact::findEnd(double step, double stillShare, ContactRegion& region) {
    const double speed = speedBound();
    const double margin = contactMargin(speed, step);
    endShift_ = shift_ + step * std::max(speed / size, a->turning + b->turning);
    still_ = !now().empty() && endShift_ < stillShare;
    memory.reuseDistance =
        still_ && isOnePair() && now().size() >= pointsOfFace ? stillShare * size : 0;
    if (still_) {
        end() = now();
        double least = infinity;
        for (ContactPoint& point : end().points()) {
            point.gap += step * rateAt(point);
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
    end().axis = now().axis;
    if (const double clearance = now().clearance - margin; clearance > margin) {
        end().clear();
        end().clearance = clearance;
    } else {
        find(a->end.place, b->end.place, margin, 1 - current_, region);
    }
}

void Contact::measureStart() {
    resting = false;
    startSpeed = speedBound();
    closesIn = infinity;
    for (int i = 0; i < now().size(); ++i) {
        startRate[i] = rateAt(now()[i]);
        closesIn = std::min(closesIn, timeToClose(now()[i].gap, startRate[i], landingSpeed));
    }
}

// A point that bore a load would close at that force over the mass.
void Contact::measureClosingAcceleration() {
    startSpeed = speedBound();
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
    if (std::ranges::equal(points, known, {}, &ContactPoint::feature, &PointMemory::feature)) {
        return;
    }
    std::array<PointMemory, Manifold::capacity> reordered;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto found = std::ranges::find(known, points[i].feature, &PointMemory::feature);
        reordered[i] = found != known.end() ? *found : PointMemory{points[i].feature};
    }
    memory.points = reordered;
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

Vec3 Contact::velocityAt(const Vec3& position) const {
    return a->velocity().at(position - centers_[0]) - b->velocity().at(position - centers_[1]);
}

double Contact::rateAt(const ContactPoint& point) const {
    return point.normal.dot(velocityAt(point.position));
}

double Contact::rateBeforeKick(const ContactPoint& point) const {
    return point.normal.dot(a->atKickStart.at(point.position - centers_[0]) -
                            b->atKickStart.at(point.position - centers_[1]));
}

PointSet Contact::closedPoints() const {
    PointSet closed;
    for (int i = 0; i < now().size(); ++i) {
        closed[i] = now()[i].gap <= closedGap;
    }
    return closed;
}

// Friction is shared among the pairs as the load is.
void Contact::tally() {
    const double load = block.load();
    const Vec3 friction = block.toWorld(block.frictionWrench()).linear;
    for (const NormalRow& row : block.rows()) {
        if (row.impulse > 0) {
            PiecePair& part = partOf(row.point);
            part.normalImpulse += row.impulse * now()[row.point].normal;
            part.frictionImpulse += row.impulse / load * friction;
        }
    }
}

void Contact::tally(const Vec3& normalImpulse, const Vec3& frictionImpulse) {
    parts_.front()->normalImpulse += normalImpulse;
    parts_.front()->frictionImpulse += frictionImpulse;
}

const PairKey& Contact::lastingKey() const {
    return std::ranges::max(parts_, {},
                            [](const PiecePair* part) { return part->normalImpulse.squaredNorm(); })
        ->key;
}

void Contact::takeReadings() const {
    for (int i = 0; i < now().size(); ++i) {
        PiecePair& part = partOf(i);
        part.gap = std::min(part.gap, isOnePair() ? now().clearance : now()[i].gap);
        part.slip = slip;
    }
}

double kinematicWork(const Contact& contact, const Vec6& wrench) {
    // Only the second body of a pair is ever not dynamic.
    return contact.b->motion == Motion::Kinematic
               ? -wrench.dot(contact.block.twist({}, contact.b->mean))
               : 0;
}

} // namespace polhode
