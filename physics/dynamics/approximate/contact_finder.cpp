#include "physics/dynamics/approximate/contact_finder.h"

#include "physics/core/parallel.h"
#include "physics/core/prefetch.h"
#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/model/body_walk.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace polhode {
namespace {

constexpr std::size_t pairsInChunk = 256;
static_assert(pairsInChunk * Manifold::capacity <=
              std::numeric_limits<decltype(CachedPair::firstPoint)>::max());
constexpr std::size_t bodiesInChunk = 512;
/// The prefetch distance, in pairs or bodies.
constexpr std::size_t finderLead = 6;
/// After a pair has needed its shapes, they are prefetched for this many more.
constexpr int shapePrefetchPairs = 4;
constexpr std::size_t fewestPairsInCrowd = 512;

void prefetchShape(const Collider& collider) {
    if (const auto* polytope = std::get_if<Polytope>(&collider.geometry)) {
        prefetchStart(std::span(polytope->vertices));
        prefetchStart(std::span(polytope->faces));
    } else if (const auto* revolved = std::get_if<Revolved>(&collider.geometry)) {
        prefetchStart(std::span(revolved->rings));
        prefetchStart(std::span(revolved->sides));
    }
}

/// Room for a manifold. If the list must grow, it gets a point for each pair to come, so that it
/// seldom grows again and has little to spare.
StridePoint* roomAfter(std::size_t used, std::size_t pairsLeft, std::vector<StridePoint>& points) {
    if (points.size() < used + Manifold::capacity) {
        points.reserve(used + pairsLeft + Manifold::capacity);
        points.resize(used + pairsLeft + Manifold::capacity);
    }
    return &points[used];
}

/// Walks a list that is sorted by key, for keys that come in order.
template <class Entry>
class KeyCursor {
public:
    KeyCursor() = default;
    KeyCursor(std::span<const Entry> list, const PairKey& first)
        : rest_(std::ranges::lower_bound(list, first, {}, &Entry::key), list.end()) {}

    const Entry* find(const PairKey& key) {
        if (rest_.size() > finderLead) {
            prefetch(rest_[finderLead]);
        }
        for (; !rest_.empty(); rest_ = rest_.subspan(1)) {
            if (rest_.front().key == key) {
                return std::exchange(rest_, rest_.subspan(1)).data();
            }
            if (key < rest_.front().key) {
                break;
            }
        }
        return nullptr;
    }

private:
    std::span<const Entry> rest_;
};

/// The same, through the chunks of a cache.
class CacheCursor {
public:
    CacheCursor(const ManifoldCache* cache, const PairKey& first) {
        if (cache != nullptr) {
            const auto& chunks = *cache->chunks;
            const auto after =
                std::ranges::upper_bound(chunks, first, {}, &ManifoldCache::Chunk::first);
            coming_ = {after - (after == chunks.begin() ? 0 : 1), chunks.end()};
        }
    }

    void lookUp(Candidate& pair) {
        for (; !coming_.empty() && coming_.front().first <= pair.key;
             coming_ = coming_.subspan(1)) {
            pairs_ = {coming_.front().pairs, pair.key};
            points_ = coming_.front().points.data();
        }
        pair.cached = pairs_.find(pair.key);
        pair.cachedPoints = pair.cached != nullptr ? points_ + pair.cached->firstPoint : nullptr;
    }

private:
    std::span<const ManifoldCache::Chunk> coming_;
    KeyCursor<CachedPair> pairs_;
    const StridePoint* points_ = nullptr;
};

} // namespace

BodySummary ContactFinder::describe(int body, const Piece* sample) const {
    return {model_->bodies[body], state_->bodies[body], motionMargins_[body], sample};
}

void ContactFinder::describeBodies() {
    const std::vector<int>& approximate = state_->sets->approximate;
    resizeScratch(summaries_, state_->bodies.size());
    const Piece* first = describe(approximate.front()).sample;
    forEachChunk(
        approximate.size(), bodiesInChunk, [&](std::size_t, std::size_t from, std::size_t until) {
            const Piece* sample = first;
            for (std::size_t i = from; i < until; ++i) {
                prefetchMotionAfter(*state_, approximate, i);
                const auto& coming =
                    model_->bodies[approximate[std::min(i + finderLead, until - 1)]].pieces;
                if (!coming.empty()) {
                    prefetch(coming.front().collider.halfThickness);
                    prefetch(coming.front().material);
                    prefetch(coming.front().glides);
                }
                summaries_[approximate[i]] = describe(approximate[i], sample);
                sample = summaries_[approximate[i]].sample;
            }
        });
}

/// The second bodies of the coming pairs lie anywhere in memory, and their shapes behind two
/// pointers.
void ContactFinder::prefetchShapes(std::span<const PairKey> coming,
                                   std::span<const int> slots) const {
    if (const PairKey& later = coming[2]; slots[later.bodyB] >= 0) {
        prefetch(summaries_[later.bodyB].pieces[later.pieceB].collider);
        prefetch(state_->bodies[later.bodyB].orientation);
    }
    if (const PairKey& next = coming[1]; slots[next.bodyB] >= 0) {
        prefetchShape(summaries_[next.bodyB].pieces[next.pieceB].collider);
    }
}

[[gnu::flatten]] void ContactFinder::findAmong(std::span<const PairKey> pairs,
                                               std::span<const int> slots, ChunkOutput& output,
                                               ManifoldCache::Chunk& kept) const {
    PairExaminer examiner(*model_, *state_, duration_, crowded_);
    KeyCursor<WarmStart> warmStarts(*state_->warmStarts, pairs.front());
    CacheCursor cache(crowded_ ? state_->manifolds.get() : nullptr, pairs.front());
    BodySummary scenery;
    int sceneryBody = -1;
    std::size_t pointCount = 0;
    int shapePrefetchesLeft = 0;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (i + finderLead < pairs.size()) {
            prefetch(summaries_[pairs[i + finderLead].bodyB]);
            if (shapePrefetchesLeft-- > 0) {
                prefetchShapes(pairs.subspan(i), slots);
            }
        }
        const PairKey& key = pairs[i];
        const int slotB = slots[key.bodyB];
        if (slots[key.bodyA] < 0 || (slotB < 0 && state_->bodies[key.bodyB].isExact())) {
            continue;
        }
        if (slotB < 0 && std::exchange(sceneryBody, key.bodyB) != key.bodyB) {
            scenery = describe(key.bodyB, summaries_[key.bodyA].sample);
        }
        Candidate pair{key, summaries_[key.bodyA], slotB < 0 ? scenery : summaries_[key.bodyB],
                       warmStarts.find(key)};
        cache.lookUp(pair);
        StridePoint* room = roomAfter(pointCount, pairs.size() - i, output.points);
        StrideContact& contact = output.contacts[output.entries.size()];
        const auto finding =
            examiner.examine(pair, contact, room, {kept, output.materials, output.limits});
        if (finding != PairExaminer::Finding::Apart) {
            pointCount += contact.points.size();
            ContactEntry& entry =
                output.entries.emplace_back(ContactEntry{&contact, slots[key.bodyA], slotB});
            entry.easing = finding == PairExaminer::Finding::Easing;
            if (finding != PairExaminer::Finding::Deferred) {
                entry.activate();
                entry.ofBalls = pair.a.needsNoLever && pair.b.needsNoLever && entry.points == 1 &&
                                entry.angularRows == 0 && !entry.easing && !model_->world.planar;
            }
        }
        shapePrefetchesLeft = examiner.takeReadShapes() ? shapePrefetchPairs : shapePrefetchesLeft;
    }
    // The points may have moved in memory as their list grew.
    const StridePoint* next = output.points.data();
    for (StrideContact& contact : std::span(output.contacts).first(output.entries.size())) {
        contact.points = {std::exchange(next, next + contact.points.size()), contact.points.size()};
    }
}

void ContactFinder::find(const Model& model, const State& state, const StridePairs& near,
                         std::span<const int> slots, StrideLimits& limits) {
    model_ = &model;
    state_ = &state;
    motionMargins_ = near.motionMargins;
    duration_ = limits.ticks() * tickLength;
    crowded_ = near.pairs.size() >= fewestPairsInCrowd;
    chunkCount_ = (near.pairs.size() + pairsInChunk - 1) / pairsInChunk;
    outputs_.resize(std::max(outputs_.size(), chunkCount_));
    const auto chunks = chunks_.take();
    chunks->resize(chunkCount_);
    cache_ = {chunks, near.pairs.size(), near.neighbours};
    describeBodies();
    forEachChunk(near.pairs.size(), pairsInChunk,
                 [&](std::size_t chunk, std::size_t from, std::size_t until) {
                     ChunkOutput& output = outputs_[chunk];
                     output.entries.clear();
                     output.materials.clear();
                     output.contacts.resize(until - from);
                     output.limits = limits;
                     ManifoldCache::Chunk& kept = (*chunks)[chunk];
                     kept.first = near.pairs[from];
                     clearAndTrim(kept.pairs);
                     clearAndTrim(kept.points);
                     findAmong(near.pairs.subspan(from, until - from), slots, output, kept);
                 });
    for (const ChunkOutput& output : outputs_ | std::views::take(chunkCount_)) {
        limits.narrowTo(output.limits);
    }
}

void ContactFinder::complete(StrideContact& contact, ManifoldPoints& room) const {
    const PairKey& key = contact.key;
    const BodySummary b =
        state_->bodies[key.bodyB].isApproximate() ? summaries_[key.bodyB] : describe(key.bodyB);
    PairExaminer(*model_, *state_, duration_, crowded_)
        .measure({key, summaries_[key.bodyA], b}, contact, room.data());
}

std::shared_ptr<const ManifoldCache> ContactFinder::takeCache() {
    ManifoldCache cache = std::exchange(cache_, {});
    return crowded_ ? std::make_shared<const ManifoldCache>(std::move(cache)) : nullptr;
}

} // namespace polhode
