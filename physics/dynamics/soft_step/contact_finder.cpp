#include "physics/dynamics/soft_step/contact_finder.h"

#include "physics/core/parallel.h"
#include "physics/dynamics/exact/tolerances.h"
#include "physics/dynamics/soft_step/look_ahead.h"
#include "physics/dynamics/soft_step/prefetch.h"

#include <algorithm>

namespace polhode {
namespace {

constexpr std::size_t pairsInShare = 256;
constexpr std::size_t fewestPairsInCrowd = 512;

/// A ball that is this share of its size from an edge meets it within 0.005 rad of the true normal.
constexpr double touchShare = 1e-5;
/// In a crowd, where a pair is touching at this share of its size.
constexpr double crowdedTouchShare = 0.03;

/// Overlap beyond this share of a body's size is no sag.
constexpr double greatestLiftShare = 0.01;

StrideMaterial strideMaterialOf(const Material& m) {
    const auto single = [](double value) { return static_cast<float>(value); };
    return {single(m.friction),        single(m.staticFriction.value_or(m.friction)),
            single(m.restitution),     single(m.patchRadius),
            single(m.rollingFriction), single(m.rollingDamping)};
}

/// The second bodies of the coming pairs lie anywhere in memory, and their pieces behind a pointer.
void sendForBodies(const Model& model, const State& state, std::span<const PairKey> coming) {
    constexpr std::size_t lead = 4;
    if (coming.size() > 2 * lead) {
        const int later = coming[2 * lead].bodyB;
        prefetch(state.bodies[later].velocity);
        prefetch(state.bodies[later].motion);
        prefetch(state.bodies[later].regime.sleepGroup);
        prefetch(model.bodies[later].isBall);
        prefetch(model.bodies[later].pieces);
        prefetch(model.bodies[later].bounds);
        prefetch(model.bodies[later].radius);
        const Piece& piece = model.bodies[coming[lead].bodyB].pieces[coming[lead].pieceB];
        prefetch(piece.collider.halfThickness);
        prefetch(piece.material);
        prefetch(piece.glides);
    }
}

/// Walks a list that is sorted by key, for keys that come in order.
template <class Entry>
class KeyCursor {
public:
    KeyCursor(std::span<const Entry> list, const PairKey& first)
        : rest_(std::ranges::lower_bound(list, first, {}, &Entry::key), list.end()) {}

    const Entry* find(const PairKey& key) {
        while (!rest_.empty() && rest_.front().key < key) {
            rest_ = rest_.subspan(1);
        }
        return !rest_.empty() && rest_.front().key == key ? rest_.data() : nullptr;
    }

private:
    std::span<const Entry> rest_;
};

} // namespace

class ContactFinder::Examiner {
public:
    Examiner(const Model& model, const State& state, const PairSearch& search, bool crowded,
             Share& share)
        : model_(model), state_(state), search_(search), crowded_(crowded), share_(share),
          duration_(share.pace.ticks() * tickLength) {}

    StrideContact examine(const PairKey& key, double margin, const WarmStart& last,
                          const KeptPair* kept) {
        const BodyState& a = state_.bodies[key.bodyA];
        const BodyState& b = state_.bodies[key.bodyB];
        const BodyModel& modelA = model_.bodies[key.bodyA];
        const BodyModel& modelB = model_.bodies[key.bodyB];
        const double size = sizeOf(modelA);
        const Vec3 velocity = a.velocity.linear - b.velocity.linear;
        const std::size_t first = share_.points.size();
        StrideContact contact{.key = key,
                              .last = &last,
                              .apart = (a.center - b.center).cast<float>(),
                              .axis = kept != nullptr ? kept->axis : last.axis,
                              .size = static_cast<float>(size)};
        const bool balls = modelA.isBall && modelB.isBall;
        const double thickness =
            balls ? modelB.radius : modelB.pieces[key.pieceB].collider.halfThickness;
        const double lesser = std::min(size, std::max(thickness, sizeOf(modelB)));
        if (balls) {
            meetBalls(a.center - b.center, velocity, modelA.radius, modelB.radius, margin, contact);
        } else if (kept == nullptr || !carryOn(*kept, velocity, lesser, margin)) {
            meet(velocity, margin, contact);
        }
        // The points may yet move in memory, so for now only their number counts.
        contact.points = std::span(share_.points).subspan(first);
        if (!contact.points.empty()) {
            contact.startGap = std::ranges::min(contact.points, {}, &StridePoint::gap).gap;
            share_.pace.addContact(velocity.norm(), contact.startGap,
                                   size + std::min(size, thickness));
            contact.material = strideMaterialOf(
                mix(modelA.pieces[key.pieceA], modelB.pieces[key.pieceB], model_.world));
            contact.easing = last.startedInside && contact.startGap < -levelShare * size;
        }
        return contact;
    }

private:
    /// `lookAhead` in closed form: the first root of |apart + velocity t| = the sum of the radii.
    void meetBalls(Vec3 apart, const Vec3& velocity, double radiusA, double radiusB, double margin,
                   StrideContact& contact) {
        const double excess = apart.squaredNorm() - square(radiusA + radiusB);
        const double closing = -apart.dot(velocity);
        double wait = 0;
        if (excess > 0 && closing > 0) {
            const double room = square(closing) - velocity.squaredNorm() * excess;
            wait =
                room > 0 ? excess / (closing + std::sqrt(room)) : closing / velocity.squaredNorm();
            wait = wait < horizonFactor * duration_ ? wait : 0;
            apart += wait * velocity;
        }
        const double distance = apart.norm();
        const double gap = distance - radiusA - radiusB;
        if (gap <= margin) {
            const Vec3 normal = distance > 0 ? Vec3(apart / distance) : Vec3::UnitX();
            contact.apart = apart.cast<float>();
            share_.points.push_back(
                {normal.cast<float>(), (-(radiusA + gap / 2) * normal).cast<float>(),
                 static_cast<float>(gap + std::max(0.0, -wait * normal.dot(velocity))),
                 static_cast<float>(gap), 0});
        }
    }

    bool carryOn(const KeptPair& pair, const Vec3& velocity, double size, double margin) {
        const double touch = crowdedTouchShare * size;
        if (margin > pair.reach || velocity.squaredNorm() * square(duration_) > square(touch)) {
            return false;
        }
        const auto shift = PairShift::since(pair, state_.bodies[pair.key.bodyA],
                                            state_.bodies[pair.key.bodyB], size);
        if (!shift) {
            return false;
        }
        const std::span points = state_.manifolds->pointsOf(pair);
        for (StridePoint point : points) {
            point.gap = point.measuredGap = shift->gapOf(pair, point);
            share_.points.push_back(point);
        }
        keep(pair, points);
        return true;
    }

    void keep(KeptPair pair, std::span<const StridePoint> points) {
        pair.firstPoint = static_cast<int>(share_.kept.points.size());
        pair.pointCount = static_cast<int>(points.size());
        share_.kept.pairs.push_back(pair);
        share_.kept.points.insert(share_.kept.points.end(), points.begin(), points.end());
    }

    void meet(const Vec3& velocity, double margin, StrideContact& contact) {
        const PairKey& key = contact.key;
        const BodyState& a = state_.bodies[key.bodyA];
        const BodyState& b = state_.bodies[key.bodyB];
        const double touch = (crowded_ ? crowdedTouchShare : touchShare) * contact.size;
        Encounter encounter{&model_.bodies[key.bodyA].pieces[key.pieceA].collider,
                            &model_.bodies[key.bodyB].pieces[key.pieceB].collider,
                            search_.place(key.bodyA),
                            search_.place(key.bodyB),
                            velocity,
                            duration_,
                            margin,
                            touch,
                            crowded_ ? Precision::Rough : Precision::Exact};
        // A body that has sagged into one tile would see the side of the next as a wall.
        Vec3 lift = Vec3::Zero();
        if (b.motion != Motion::Dynamic) {
            const double sag =
                std::min(a.penetration + allowedOverlap, greatestLiftShare * contact.size);
            lift = -sag * model_.world.gravity.normalized();
            encounter.placeA.position += lift;
        }
        manifold_.axis = contact.axis.cast<double>();
        const double wait = lookAhead(encounter, manifold_);
        const std::size_t first = share_.points.size();
        for (const ContactPoint& point : manifold_.points()) {
            const double closed = std::max(0.0, -wait * point.normal.dot(velocity));
            share_.points.push_back(
                {point.normal.cast<float>(),
                 (point.position - encounter.placeA.position).cast<float>(),
                 static_cast<float>(point.gap + closed - point.normal.dot(lift)),
                 static_cast<float>(point.gap), point.feature});
        }
        contact.axis = manifold_.axis.cast<float>();
        if (crowded_) {
            keep({key, a.orientation.cast<float>(), b.orientation.cast<float>(), contact.apart,
                  contact.axis, wait > 0 ? 0 : static_cast<float>(margin + touch)},
                 std::span(share_.points).subspan(first));
        }
        contact.apart = (encounter.placeA.position - encounter.placeB.position).cast<float>();
    }

    const Model& model_;
    const State& state_;
    const PairSearch& search_;
    bool crowded_;
    Share& share_;
    double duration_;
    Manifold manifold_;
};

void ContactFinder::find(const Model& model, const State& state, const PairSearch& search,
                         std::span<const double> allowances, Pace& pace) {
    static const WarmStart cold;
    const std::span pairs = search.pairs();
    crowded_ = pairs.size() >= fewestPairsInCrowd;
    shareCount_ = (pairs.size() + pairsInShare - 1) / pairsInShare;
    shares_.resize(std::max(shares_.size(), shareCount_));
    const auto keptPairs = crowded_ && state.manifolds ? std::span(state.manifolds->pairs)
                                                       : std::span<const KeptPair>();
    resizeScratch(contacts_, pairs.size());
    forEachChunk(
        pairs.size(), pairsInShare, [&](std::size_t chunk, std::size_t from, std::size_t until) {
            Share& share = shares_[chunk];
            share.points.clear();
            share.kept.pairs.clear();
            share.kept.points.clear();
            share.pace = pace;
            Examiner examiner(model, state, search, crowded_, share);
            KeyCursor<WarmStart> warmStarts(*state.warmStarts, pairs[from]);
            KeyCursor<KeptPair> kept(keptPairs, pairs[from]);
            for (std::size_t i = from; i < until; ++i) {
                sendForBodies(model, state, pairs.subspan(i));
                const PairKey& key = pairs[i];
                contacts_[i].points = {};
                if (state.bodies[key.bodyA].isSoft() && !state.bodies[key.bodyB].isExact()) {
                    const WarmStart* last = warmStarts.find(key);
                    contacts_[i] =
                        examiner.examine(key, allowances[key.bodyA] + allowances[key.bodyB],
                                         last != nullptr ? *last : cold, kept.find(key));
                }
            }
            std::span<const StridePoint> points(share.points);
            for (StrideContact& contact : std::span(contacts_).subspan(from, until - from)) {
                contact.points = points.first(contact.points.size());
                points = points.subspan(contact.points.size());
            }
        });
    for (const Share& share : std::span(shares_).first(shareCount_)) {
        pace.narrowTo(share.pace);
    }
}

std::shared_ptr<const KeptManifolds> ContactFinder::kept() const {
    if (!crowded_) {
        return nullptr;
    }
    const std::span shares = std::span(shares_).first(shareCount_);
    std::size_t pairCount = 0;
    std::size_t pointCount = 0;
    for (const Share& share : shares) {
        pairCount += share.kept.pairs.size();
        pointCount += share.kept.points.size();
    }
    auto all = std::make_shared<KeptManifolds>();
    all->pairs.reserve(pairCount);
    all->points.reserve(pointCount);
    for (const Share& share : shares) {
        for (const KeptPair& pair : share.kept.pairs) {
            all->pairs.emplace_back(pair).firstPoint += static_cast<int>(all->points.size());
        }
        all->points.insert(all->points.end(), share.kept.points.begin(), share.kept.points.end());
    }
    return all;
}

} // namespace polhode
