#include "physics/dynamics/approximate/contact_finder.h"

#include "physics/core/parallel.h"
#include "physics/core/prefetch.h"
#include "physics/dynamics/approximate/look_ahead.h"
#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/model/tolerances.h"
#include "physics/geometry/contact/ball_pair.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

constexpr std::size_t pairsInChunk = 256;
constexpr std::size_t bodiesInChunk = 512;
/// The prefetch distance, in pairs or bodies.
constexpr std::size_t finderLead = 6;
/// After a pair misses the manifold cache, shapes are prefetched for this many more.
constexpr int shapePrefetchPairs = 4;
constexpr std::size_t fewestPairsInCrowd = 512;

/// A ball that is this share of its size from an edge meets it within 0.005 rad of the true normal.
constexpr double touchShare = 1e-5;
/// In a crowd, a pair counts as touching within this fraction of its size.
constexpr double crowdedTouchShare = 0.03;

/// The most overlap that counts as sag under load, as a fraction of the body's size.
constexpr double greatestLiftShare = 0.01;

StrideMaterial strideMaterialOf(const Material& m) {
    const auto single = [](double value) { return static_cast<float>(value); };
    return {single(m.friction),        single(m.staticFriction.value_or(m.friction)),
            single(m.restitution),     single(m.patchRadius),
            single(m.rollingFriction), single(m.rollingDamping)};
}

void prefetchShape(const Collider& collider) {
    if (const auto* polytope = std::get_if<Polytope>(&collider.geometry)) {
        prefetchStart(std::span(polytope->vertices));
        prefetchStart(std::span(polytope->faces));
    } else if (const auto* revolved = std::get_if<Revolved>(&collider.geometry)) {
        prefetchStart(std::span(revolved->rings));
        prefetchStart(std::span(revolved->sides));
    }
}

/// Walks a list that is sorted by key, for keys that come in order.
template <class Entry>
class KeyCursor {
public:
    KeyCursor(std::span<const Entry> list, const PairKey& first)
        : rest_(std::ranges::lower_bound(list, first, {}, &Entry::key), list.end()) {}

    const Entry* find(const PairKey& key) {
        if (rest_.size() > finderLead) {
            prefetch(rest_[finderLead]);
        }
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
    Examiner(const Model& model, const State& state, const BroadPhase& search, bool crowded,
             ChunkOutput& output)
        : model_(model), state_(state), search_(search), crowded_(crowded), output_(output),
          duration_(output.limits.ticks() * tickLength) {}

    /// The second bodies of the coming pairs lie anywhere in memory, and their shapes behind two
    /// pointers. Shapes are needed only where manifolds are being found afresh.
    void prefetchPairs(std::span<const PairKey> coming, std::span<const BodySummary> summaries,
                       std::span<const char> isApproximate) {
        if (coming.size() <= finderLead) {
            return;
        }
        prefetch(summaries[coming[finderLead].bodyB]);
        if (shapePrefetchesLeft_ == 0) {
            return;
        }
        --shapePrefetchesLeft_;
        if (const PairKey& later = coming[2]; isApproximate[later.bodyB] != 0) {
            prefetch(summaries[later.bodyB].pieces[later.pieceB].collider);
            prefetch(search_.place(later.bodyB));
        }
        if (const PairKey& next = coming[1]; isApproximate[next.bodyB] != 0) {
            prefetchShape(summaries[next.bodyB].pieces[next.pieceB].collider);
        }
    }

    void examine(const PairKey& key, const BodySummary& a, const BodySummary& b, double margin,
                 const WarmStart& last, const CachedPair* kept, StrideContact& contact) {
        const Vec3 velocity = a.velocity - b.velocity;
        const std::size_t first = output_.points.size();
        contact.key = key;
        contact.last = &last;
        contact.apart = (a.center - b.center).cast<float>();
        contact.axis = kept != nullptr ? kept->axis : last.axis;
        contact.size = static_cast<float>(a.size);
        const Piece& pieceB = b.madeOf(key.pieceB);
        const double thickness =
            b.sample != nullptr ? b.halfThickness : pieceB.collider.halfThickness;
        const double lesser = std::min(a.size, std::max(thickness, b.size));
        if (a.isBall && b.isBall) {
            meetBalls(a.center - b.center, velocity, a.size, b.size, margin, contact);
        } else if (kept == nullptr || !reuseManifold(*kept, a, b, lesser, margin)) {
            meet(a, b, margin, contact);
        }
        // The points may yet move in memory, so for now only their number counts.
        contact.points = std::span(output_.points).subspan(first);
        if (!contact.points.empty()) {
            contact.startGap = std::ranges::min(contact.points, {}, &StridePoint::gap).gap;
            output_.limits.addContact(velocity.norm(), contact.startGap,
                                      a.size + std::min(a.size, thickness));
            contact.material = materialBetween(a.madeOf(key.pieceA), pieceB);
            contact.easing = last.startedInside && contact.startGap < -levelShare * a.size;
        }
    }

private:
    const StrideMaterial& materialBetween(const Piece& a, const Piece& b) {
        if (const std::pair pieces(&a, &b); std::exchange(mixedPieces_, pieces) != pieces) {
            mixed_ = strideMaterialOf(mix(a, b, model_.world));
        }
        return mixed_;
    }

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
        const BallPair pair(apart, radiusA, radiusB);
        const double gap = pair.gap;
        if (gap <= margin) {
            const Vec3 normal = pair.normal();
            contact.apart = apart.cast<float>();
            output_.points.push_back(
                {normal.cast<float>(), (-(radiusA + gap / 2) * normal).cast<float>(),
                 static_cast<float>(gap + std::max(0.0, -wait * normal.dot(velocity))),
                 static_cast<float>(gap), 0});
        }
    }

    bool reuseManifold(const CachedPair& pair, const BodySummary& a, const BodySummary& b,
                       double size, double margin) {
        const double touch = crowdedTouchShare * size;
        if (margin > pair.reach ||
            (a.velocity - b.velocity).squaredNorm() * square(duration_) > square(touch)) {
            return false;
        }
        const auto shift = PairShift::since(pair, a, b, size);
        if (!shift) {
            return false;
        }
        const std::span points = state_.manifolds->pointsOf(pair);
        for (StridePoint point : points) {
            point.gap = point.measuredGap = shift->gapOf(pair, point);
            output_.points.push_back(point);
        }
        keep(pair, points);
        return true;
    }

    void keep(CachedPair pair, std::span<const StridePoint> points) {
        pair.firstPoint = static_cast<int>(output_.kept.points.size());
        pair.pointCount = static_cast<int>(points.size());
        output_.kept.pairs.push_back(pair);
        output_.kept.points.insert(output_.kept.points.end(), points.begin(), points.end());
    }

    void meet(const BodySummary& a, const BodySummary& b, double margin, StrideContact& contact) {
        const PairKey& key = contact.key;
        const Vec3 velocity = a.velocity - b.velocity;
        shapePrefetchesLeft_ = shapePrefetchPairs;
        const double touch = (crowded_ ? crowdedTouchShare : touchShare) * contact.size;
        Encounter encounter{&a.pieces[key.pieceA].collider,
                            &b.pieces[key.pieceB].collider,
                            search_.place(key.bodyA),
                            search_.place(key.bodyB),
                            velocity,
                            duration_,
                            margin,
                            touch,
                            crowded_ ? Precision::Rough : Precision::Exact};
        // A body that has sagged into one tile would see the side of the next as a wall.
        Vec3 lift = Vec3::Zero();
        if (!b.isDynamic) {
            const double sag = std::min(state_.bodies[key.bodyA].penetration + allowedOverlap,
                                        greatestLiftShare * contact.size);
            lift = -sag * model_.laws.uniformAcceleration().normalized();
            encounter.placeA.position += lift;
        }
        manifold_.axis = contact.axis.cast<double>();
        const double wait = lookAhead(encounter, manifold_);
        const std::size_t first = output_.points.size();
        for (const ContactPoint& point : manifold_.points()) {
            const double closed = std::max(0.0, -wait * point.normal.dot(velocity));
            output_.points.push_back(
                {point.normal.cast<float>(),
                 (point.position - encounter.placeA.position).cast<float>(),
                 static_cast<float>(point.gap + closed - point.normal.dot(lift)),
                 static_cast<float>(point.gap), point.feature});
        }
        contact.axis = manifold_.axis.cast<float>();
        if (crowded_) {
            keep({key, a.turn, b.turn, contact.apart, contact.axis,
                  wait > 0 ? 0 : static_cast<float>(margin + touch)},
                 std::span(output_.points).subspan(first));
        }
        contact.apart = (encounter.placeA.position - encounter.placeB.position).cast<float>();
    }

    const Model& model_;
    const State& state_;
    const BroadPhase& search_;
    bool crowded_;
    ChunkOutput& output_;
    double duration_;
    Manifold manifold_;
    int shapePrefetchesLeft_ = 0;
    std::pair<const Piece*, const Piece*> mixedPieces_;
    StrideMaterial mixed_{};
};

void ContactFinder::describeBodies(const Model& model, const State& state) {
    const std::vector<int>& approximate = state.sets->approximate;
    resizeScratch(summaries_, state.bodies.size());
    isApproximate_.assign(state.bodies.size(), 0);
    forEachChunk(approximate.size(), bodiesInChunk,
                 [&](std::size_t, std::size_t from, std::size_t until) {
                     const Piece* sample = nullptr;
                     for (std::size_t i = from; i < until; ++i) {
                         const auto& coming =
                             model.bodies[approximate[std::min(i + finderLead, until - 1)]].pieces;
                         if (!coming.empty()) {
                             prefetch(coming.front().collider.halfThickness);
                             prefetch(coming.front().material);
                             prefetch(coming.front().glides);
                         }
                         const int body = approximate[i];
                         summaries_[body] = {model.bodies[body], state.bodies[body], sample};
                         sample = summaries_[body].sample;
                         isApproximate_[body] = 1;
                     }
                 });
}

void ContactFinder::find(const Model& model, const State& state, const BroadPhase& search,
                         std::span<const double> motionMargins, StrideLimits& limits) {
    static const WarmStart cold;
    const std::span pairs = search.pairs();
    crowded_ = pairs.size() >= fewestPairsInCrowd;
    chunkCount_ = (pairs.size() + pairsInChunk - 1) / pairsInChunk;
    outputs_.resize(std::max(outputs_.size(), chunkCount_));
    const auto keptPairs = crowded_ && state.manifolds ? std::span(state.manifolds->pairs)
                                                       : std::span<const CachedPair>();
    resizeScratch(contacts_, pairs.size());
    describeBodies(model, state);
    forEachChunk(
        pairs.size(), pairsInChunk, [&](std::size_t chunk, std::size_t from, std::size_t until) {
            ChunkOutput& output = outputs_[chunk];
            output.points.clear();
            output.kept.pairs.clear();
            output.kept.points.clear();
            output.limits = limits;
            Examiner examiner(model, state, search, crowded_, output);
            KeyCursor<WarmStart> warmStarts(*state.warmStarts, pairs[from]);
            KeyCursor<CachedPair> kept(keptPairs, pairs[from]);
            for (std::size_t i = from; i < until; ++i) {
                examiner.prefetchPairs(pairs.subspan(i, until - i), summaries_, isApproximate_);
                const PairKey& key = pairs[i];
                const auto examine = [&](const BodySummary& b) {
                    const WarmStart* last = warmStarts.find(key);
                    examiner.examine(key, summaries_[key.bodyA], b,
                                     motionMargins[key.bodyA] + motionMargins[key.bodyB],
                                     last != nullptr ? *last : cold, kept.find(key), contacts_[i]);
                };
                contacts_[i].points = {};
                if (isApproximate_[key.bodyA] == 0) {
                    continue;
                }
                if (isApproximate_[key.bodyB] != 0) {
                    examine(summaries_[key.bodyB]);
                } else if (!state.bodies[key.bodyB].isExact()) {
                    examine({model.bodies[key.bodyB], state.bodies[key.bodyB]});
                }
            }
            std::span<const StridePoint> points(output.points);
            for (StrideContact& contact : std::span(contacts_).subspan(from, until - from)) {
                contact.points = points.first(contact.points.size());
                points = points.subspan(contact.points.size());
            }
        });
    for (const ChunkOutput& output : std::span(outputs_).first(chunkCount_)) {
        limits.narrowTo(output.limits);
    }
}

std::shared_ptr<const ManifoldCache> ContactFinder::kept() {
    if (!crowded_) {
        return nullptr;
    }
    auto all = kept_.take();
    all->pairs.clear();
    all->points.clear();
    for (const ChunkOutput& output : std::span(outputs_).first(chunkCount_)) {
        for (const CachedPair& pair : output.kept.pairs) {
            all->pairs.emplace_back(pair).firstPoint += static_cast<int>(all->points.size());
        }
        all->points.insert(all->points.end(), output.kept.points.begin(), output.kept.points.end());
    }
    return all;
}

} // namespace polhode
