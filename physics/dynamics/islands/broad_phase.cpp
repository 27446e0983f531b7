#include "physics/dynamics/islands/broad_phase.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/core/parallel.h"
#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/islands/envelope_pairs.h"
#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/body_walk.h"
#include "physics/dynamics/model/tolerances.h"
#include "physics/geometry/contact/collide.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <ranges>

namespace polhode {
namespace {

/// Room for a body to speed up before the search for pairs must be done again.
constexpr double motionMarginFactor = 1.5;

constexpr int mostRefits = 7;
constexpr std::size_t moversInChunk = 128;
constexpr int othersRecalled = 8;

/// A body of one piece uses its own bounds, which avoids a cache miss on the piece.
Bounds boxOfPiece(const BodyModel& model, int piece, const Transform& place) {
    if (model.isBall) {
        return widened(Bounds(place.position), model.radius);
    }
    if (model.pieces.size() == 1) {
        return place.enclose(model.bounds);
    }
    const Collider& collider = model.pieces[piece].collider;
    return frameOf(collider, place).enclose(collider.bounds);
}

[[gnu::flatten]] void addPiecePairs(const Model& model, std::pair<int, int> bodies,
                                    const Transform& firstPlace, const Transform& secondPlace,
                                    double margin, std::vector<PairKey>& pairs) {
    if (model.ignores(bodies.first, bodies.second)) {
        return;
    }
    const BodyModel& first = model.bodies[bodies.first];
    const BodyModel& second = model.bodies[bodies.second];
    const Transform relative = firstPlace.within(secondPlace);
    const auto addPairsOf = [&](int piece) {
        const Bounds box = boxOfPiece(first, piece, relative);
        const auto add = [&](int other) {
            pairs.push_back({bodies.first, bodies.second, piece, other});
        };
        if (second.pieces.size() > 1) {
            second.pieceTree.forEachOverlap(widened(box, margin), add);
        } else if (second.bounds.intersects(widened(box, margin))) {
            add(0); // avoids a cache miss on the tree
        }
    };
    if (first.pieces.size() == 1) {
        addPairsOf(0);
        return;
    }
    first.pieceTree.search(
        [&](const Bounds& box) {
            return pairs.size() <= mostNearPairs &&
                   second.bounds.intersects(widened(relative.enclose(box), margin));
        },
        addPairsOf);
}

} // namespace

Bounds boxOf(const BodyModel& model, const BodyState& body) {
    const Bounds ball = widened(Bounds(body.center), model.radius);
    return model.isBall ? ball : placeOf(body).enclose(model.bounds).intersection(ball);
}

void checkNearPairs(std::size_t count, const State& state) {
    if (count > mostNearPairs) {
        throw DivergenceError(
            fmt::format("more than {} pairs of things are near enough to touch at {:g} s",
                        mostNearPairs, static_cast<double>(state.tick) * tickLength));
    }
}

double motionMarginOf(const BodyModel& model, const BodyState& body, const ForceLaws& laws,
                      double duration) {
    const double speed = body.velocity.linear.norm() +
                         sweepSpeed(model, body.orientation * Vec3::UnitZ(), body.velocity.angular);
    const double steering = body.isSteered ? motionMarginFactor * body.acceleration.norm() : 0;
    const double gain =
        (laws.uniformAcceleration().norm() + steering) * duration + 4 * fastestLanding;
    return allowedOverlap + (motionMarginFactor * speed + gain) * duration;
}

double spinMarginOf(const BodyModel& model, const BodyState& body, double duration) {
    if (model.envelopes.empty() || body.motion != Motion::Dynamic) {
        return 0;
    }
    const double spin = body.velocity.angular.dot(body.orientation * Vec3::UnitZ());
    return motionMarginFactor * std::abs(spin) * model.sweep.enveloped * duration;
}

void BodyTree::enclose(const Model& model, const State& state, std::span<const int> bodies,
                       std::span<const double> motionMargins) {
    bodies_.clear();
    std::ranges::copy_if(bodies, std::back_inserter(bodies_),
                         [&](int body) { return !model.bodies[body].pieces.empty(); });
    boxes_.resize(bodies_.size());
    forEachBody(state, bodies_, [&](std::size_t i, int body) {
        boxes_[i] = widened(boxOf(model.bodies[body], state.bodies[body]),
                            motionMargins.empty() ? 0 : motionMargins[body]);
    });
}

void BodyTree::build(const Model& model, const State& state, std::span<const int> bodies,
                     std::span<const double> motionMargins) {
    enclose(model, state, bodies, motionMargins);
    tree_.build(boxes_);
    refits_ = 0;
}

void BodyTree::follow(const Model& model, const State& state, std::span<const int> bodies,
                      std::span<const double> motionMargins) {
    const std::size_t earlier = boxes_.size();
    enclose(model, state, bodies, motionMargins);
    if (boxes_.size() == earlier && refits_ < mostRefits) {
        tree_.refit(boxes_);
        ++refits_;
    } else {
        tree_.build(boxes_);
        refits_ = 0;
    }
}

void BroadPhase::searchAround(const Model& model, const State& state, std::size_t mover,
                              std::span<const double> motionMargins, ChunkOutput& output) const {
    const int a = movers_.bodies()[mover];
    const Bounds& box = movers_.boxes()[mover];
    const Reach& own = reaches_[a];
    const auto from = std::ssize(output.pairs);
    const auto addPairsWith = [&](int b, const Transform& place) {
        const double margin = motionMargins[a] + motionMargins[b];
        if (duration_ == 0 ||
            (model.bodies[a].envelopes.empty() && model.bodies[b].envelopes.empty())) {
            addPiecePairs(model, {a, b}, places_[a], place, margin, output.pairs);
        } else if (!model.ignores(a, b)) {
            const auto spinOf = [&](int i) {
                return spinMarginOf(model.bodies[i], state.bodies[i], duration_);
            };
            addEnvelopePairs(model, {a, places_[a], spinOf(a)}, {b, place, spinOf(b)}, margin,
                             output.pairs);
        }
    };
    movers_.forEachOverlap(
        box,
        [&](int b) {
            const Reach& other = reaches_[b];
            if ((own.center - other.center).squaredNorm() > square(own.radius + other.radius)) {
                return;
            }
            if (own.isBall && other.isBall && model.ignoredPairs.empty()) {
                output.pairs.push_back({a, b});
            } else {
                addPairsWith(b, places_[b]);
            }
        },
        static_cast<int>(mover));
    const auto addOther = [&](int b) {
        // Neighbours mostly meet the same few.
        auto latest = output.others | std::views::reverse | std::views::take(othersRecalled);
        const auto known = std::ranges::find(latest, b, &PlacedBody::body);
        addPairsWith(
            b, known != latest.end()
                   ? known->place
                   : output.others.emplace_back(PlacedBody{b, placeOf(state.bodies[b])}).place);
    };
    if (!driven_.empty()) {
        driven_.forEachOverlap(box, addOther);
    }
    state.sets->scenery->forEachOverlap(box, addOther);
    std::sort(output.pairs.begin() + from, output.pairs.end());
}

std::span<const PairKey> BroadPhase::find(const Model& model, const State& state,
                                          std::span<const int> bodies,
                                          std::span<const double> motionMargins, double duration) {
    duration_ = duration;
    places_.resize(state.bodies.size());
    reaches_.resize(state.bodies.size());
    movers_.follow(model, state, bodies, motionMargins);
    driven_.build(model, state, state.sets->driven, motionMargins);
    forEachBody(state, bodies, [&](std::size_t /*i*/, int body) {
        const BodyModel& constants = model.bodies[body];
        places_[body] = placeOf(state.bodies[body]);
        reaches_[body] = {places_[body].position, constants.radius + motionMargins[body],
                          constants.isBall};
    });
    const std::size_t count = movers_.bodies().size();
    const std::size_t chunkCount = (count + moversInChunk - 1) / moversInChunk;
    outputs_.resize(std::max(outputs_.size(), chunkCount));
    std::atomic<std::size_t> found = 0;
    forEachChunk(count, moversInChunk, [&](std::size_t chunk, std::size_t from, std::size_t until) {
        ChunkOutput& output = outputs_[chunk];
        output.pairs.clear();
        output.others.clear();
        const std::size_t earlier = found;
        for (std::size_t mover = from;
             mover < until && earlier + output.pairs.size() <= mostNearPairs; ++mover) {
            searchAround(model, state, mover, motionMargins, output);
        }
        found += output.pairs.size();
    });
    checkNearPairs(found, state);
    pairs_.clear();
    for (const ChunkOutput& output : std::span(outputs_).first(chunkCount)) {
        pairs_.insert(pairs_.end(), output.pairs.begin(), output.pairs.end());
        for (const auto& [other, place] : output.others) {
            places_[other] = place;
        }
    }
    return pairs_;
}

const Manifold& BroadPhase::examine(const Model& model, const PairKey& key, double margin) {
    manifold_.axis.setZero();
    collide(model.bodies[key.bodyA].pieces[key.pieceA].collider, places_[key.bodyA],
            model.bodies[key.bodyB].pieces[key.pieceB].collider, places_[key.bodyB], margin,
            manifold_);
    return manifold_;
}

std::vector<int> BroadPhase::findSleepers(const Model& model, const State& state,
                                          std::span<const int> bodies,
                                          std::span<const double> motionMargins) {
    std::vector<int> touched;
    if (state.sets->sleepers.empty()) {
        return touched;
    }
    places_.resize(state.bodies.size());
    const auto searchSleepers = [&](int mover) {
        if (model.bodies[mover].pieces.empty()) {
            return;
        }
        const double margin = motionMargins[mover];
        const Bounds box = widened(boxOf(model.bodies[mover], state.bodies[mover]), margin);
        state.sets->sleepers.forEachOverlap(box, [&](int sleeper) {
            places_[mover] = placeOf(state.bodies[mover]);
            places_[sleeper] = placeOf(state.bodies[sleeper]);
            pairs_.clear();
            addPiecePairs(model, {sleeper, mover}, places_[sleeper], places_[mover], margin,
                          pairs_);
            if (std::ranges::any_of(pairs_, [&](const PairKey& key) {
                    return !examine(model, key, margin).empty();
                })) {
                touched.push_back(sleeper);
            }
        });
    };
    std::ranges::for_each(bodies, searchSleepers);
    std::ranges::for_each(state.sets->driven, searchSleepers);
    return touched;
}

} // namespace polhode
