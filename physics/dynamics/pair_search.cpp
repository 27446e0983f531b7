#include "physics/dynamics/pair_search.h"

#include "physics/dynamics/body_motion.h"
#include "physics/dynamics/exact/tolerances.h"
#include "physics/dynamics/roster.h"
#include "physics/geometry/contact/collide.h"

#include <algorithm>

namespace polhode {
namespace {

/// Room for a body to speed up before the search for pairs must be done again.
constexpr double allowanceFactor = 1.5;

Bounds boxOf(const BodyModel& model, const BodyState& body) {
    const Bounds ball = widened(Bounds(body.center), model.radius);
    return placeOf(body).enclose(model.bounds).intersection(ball);
}

} // namespace

double allowanceOf(const BodyModel& model, const BodyState& body, const World& world,
                   double duration) {
    const double speed = body.velocity.linear.norm() +
                         sweepSpeed(model, body.orientation * Vec3::UnitZ(), body.velocity.angular);
    const double gain = world.gravity.norm() * duration + 4 * landingSpeed;
    return allowedOverlap + (allowanceFactor * speed + gain) * duration;
}

void BodyTree::build(const Model& model, const State& state, std::span<const int> bodies,
                     std::span<const double> allowances) {
    bodies_.clear();
    boxes_.clear();
    for (const int body : bodies) {
        if (!model.bodies[body].pieces.empty()) {
            bodies_.push_back(body);
            boxes_.push_back(widened(boxOf(model.bodies[body], state.bodies[body]),
                                     allowances.empty() ? 0 : allowances[body]));
        }
    }
    tree_.build(boxes_);
}

void PairSearch::addPieces(const Model& model, int a, int b, double margin) {
    if (model.ignores(a, b)) {
        return;
    }
    const BodyModel& first = model.bodies[a];
    const Transform relative = places_[a].within(places_[b]);
    for (int piece = 0; piece < std::ssize(first.pieces); ++piece) {
        const Collider& collider = first.pieces[piece].collider;
        const Bounds box = (relative * collider.placement).enclose(collider.bounds);
        model.bodies[b].pieceTree.forEachOverlap(
            widened(box, margin), [&](int other) { pairs_.push_back({a, b, piece, other}); });
    }
}

std::span<const PairKey> PairSearch::find(const Model& model, const State& state,
                                          std::span<const int> bodies,
                                          std::span<const double> allowances) {
    places_.resize(state.bodies.size());
    movers_.build(model, state, bodies, allowances);
    driven_.build(model, state, state.roster->driven, allowances);
    for (const int body : bodies) {
        places_[body] = placeOf(state.bodies[body]);
    }
    pairs_.clear();
    for (std::size_t i = 0; i < movers_.bodies().size(); ++i) {
        const int a = movers_.bodies()[i];
        const Bounds& box = movers_.boxes()[i];
        const auto from = std::ssize(pairs_);
        movers_.forEachOverlap(box, [&](int b) {
            if (b > a) {
                addPieces(model, a, b, allowances[a] + allowances[b]);
            }
        });
        const auto addOther = [&](int b) {
            places_[b] = placeOf(state.bodies[b]);
            addPieces(model, a, b, allowances[a] + allowances[b]);
        };
        driven_.forEachOverlap(box, addOther);
        state.roster->scenery->forEachOverlap(box, addOther);
        std::sort(pairs_.begin() + from, pairs_.end());
    }
    return pairs_;
}

const Manifold& PairSearch::examine(const Model& model, const PairKey& key, double margin) {
    manifold_.axis.setZero();
    collide(model.bodies[key.bodyA].pieces[key.pieceA].collider, places_[key.bodyA],
            model.bodies[key.bodyB].pieces[key.pieceB].collider, places_[key.bodyB], margin,
            manifold_);
    return manifold_;
}

std::vector<int> PairSearch::findSleepers(const Model& model, const State& state,
                                          std::span<const int> bodies,
                                          std::span<const double> allowances) {
    std::vector<int> touched;
    if (state.roster->sleepers.empty()) {
        return touched;
    }
    places_.resize(state.bodies.size());
    const auto searchAround = [&](int mover) {
        if (model.bodies[mover].pieces.empty()) {
            return;
        }
        const double margin = allowances[mover];
        const Bounds box = widened(boxOf(model.bodies[mover], state.bodies[mover]), margin);
        state.roster->sleepers.forEachOverlap(box, [&](int sleeper) {
            places_[mover] = placeOf(state.bodies[mover]);
            places_[sleeper] = placeOf(state.bodies[sleeper]);
            pairs_.clear();
            addPieces(model, sleeper, mover, margin);
            if (std::ranges::any_of(pairs_, [&](const PairKey& key) {
                    return !examine(model, key, margin).empty();
                })) {
                touched.push_back(sleeper);
            }
        });
    };
    std::ranges::for_each(bodies, searchAround);
    std::ranges::for_each(state.roster->driven, searchAround);
    return touched;
}

} // namespace polhode
