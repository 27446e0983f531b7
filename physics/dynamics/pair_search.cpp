#include "physics/dynamics/pair_search.h"

#include <algorithm>

namespace polhode {

void PairSearch::addPieces(const Model& model, int a, int b, double margin) {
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
                                          std::span<const double> allowances) {
    places_.clear();
    boxes_.clear();
    bodyOfBox_.clear();
    for (int i = 0; i < std::ssize(state.bodies); ++i) {
        const BodyModel& body = model.bodies[i];
        const Vec3& center = state.bodies[i].center;
        places_.push_back({state.bodies[i].orientation.toRotationMatrix(), center});
        if (!body.pieces.empty()) {
            const Bounds ball = widened(Bounds(center), body.radius);
            boxes_.push_back(
                widened(places_[i].enclose(body.bounds).intersection(ball), allowances[i]));
            bodyOfBox_.push_back(i);
        }
    }
    tree_.build(boxes_);

    const auto isDynamic = [&](int i) { return state.bodies[i].motion == Motion::Dynamic; };
    pairs_.clear();
    for (std::size_t box = 0; box < boxes_.size(); ++box) {
        const int a = bodyOfBox_[box];
        if (!isDynamic(a)) {
            continue;
        }
        const auto from = std::ssize(pairs_);
        tree_.forEachOverlap(boxes_[box], [&](int other) {
            const int b = bodyOfBox_[other];
            if ((b > a || !isDynamic(b)) && !model.ignores(a, b)) {
                addPieces(model, a, b, allowances[a] + allowances[b]);
            }
        });
        std::sort(pairs_.begin() + from, pairs_.end());
    }
    return pairs_;
}

} // namespace polhode
