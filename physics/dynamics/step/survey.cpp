#include "physics/dynamics/step/survey.h"

#include "physics/core/error.h"
#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/islands/sleep.h"
#include "physics/dynamics/model/tolerances.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

constexpr double insideDepth = 2 * allowedOverlap;

/// Calls `visit(key, gap, first)` for each pair of pieces that touch, asleep or not. `first` says
/// whether it is the first such pair of its two bodies.
template <class Visitor>
void forEachTouch(const Model& model, const State& state, Visitor visit) {
    std::vector<int> dynamic;
    std::vector<double> motionMargins(state.bodies.size());
    for (int i = 0; i < std::ssize(state.bodies); ++i) {
        if (state.bodies[i].motion == Motion::Dynamic) {
            dynamic.push_back(i);
            motionMargins[i] = allowedOverlap;
        }
    }
    BroadPhase search;
    try {
        search.find(model, state, dynamic, motionMargins);
    } catch (const DivergenceError& crowded) {
        throw InputError("bodies", crowded.what()); // they were placed so, and have not moved there
    }
    std::pair last(-1, -1);
    for (const PairKey& key : search.pairs()) {
        const Manifold& manifold = search.examine(model, key, allowedOverlap);
        if (!manifold.empty()) {
            const std::pair bodies(key.bodyA, key.bodyB);
            visit(key, manifold.clearance, std::exchange(last, bodies) != bodies);
        }
    }
}

} // namespace

void surveyContacts(const Model& model, State& state, const std::vector<bool>& placed) {
    state.sets = nullptr;
    sortIntoSets(model, state);
    wakeAround(model, state, placed);
    std::erase_if(state.reactions, [&](const Reaction& reaction) {
        return state.bodies[reaction.from].motion != Motion::Dynamic ||
               state.bodies[reaction.body].motion == Motion::Dynamic;
    });
    for (BodyState& body : state.bodies) {
        body.touchingPairs = 0;
        body.penetration = 0;
    }
    for (ContactMemory& contact : state.contacts) {
        if (placed[contact.key.bodyA] || placed[contact.key.bodyB]) {
            contact.persistentManifold = nullptr; // a shape may have changed
        }
    }
    std::vector<int> touched;
    std::vector<ContactMemory> inside;
    forEachTouch(model, state, [&](const PairKey& key, double gap, bool first) {
        BodyState& body = state.bodies[key.bodyA];
        body.touchingPairs += first ? 1 : 0;
        body.penetration = std::max(body.penetration, -gap);
        if (placed[key.bodyA] || placed[key.bodyB]) {
            touched.insert(touched.end(), {key.bodyA, key.bodyB});
            if (-gap > insideDepth) {
                inside.push_back({.key = key, .startedInside = true});
            }
        }
    });
    wake(model, state, touched);
    if (!inside.empty()) {
        // Coming first, these take the place of what was remembered of the same pairs.
        state.contacts.insert(state.contacts.begin(), inside.begin(), inside.end());
        sortIntoSets(model, state);
    }
}

std::vector<Overlap> overlapsIn(const Model& model, const State& state) {
    std::vector<Overlap> overlaps;
    forEachTouch(model, state, [&](const PairKey& key, double gap, bool first) {
        if (first) {
            overlaps.push_back({key.bodyA, key.bodyB, 0});
        }
        overlaps.back().depth = std::max(overlaps.back().depth, -gap);
    });
    std::erase_if(overlaps, [](const Overlap& overlap) { return overlap.depth <= insideDepth; });
    return overlaps;
}

} // namespace polhode
