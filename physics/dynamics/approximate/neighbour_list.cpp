#include "physics/dynamics/approximate/neighbour_list.h"

#include "physics/dynamics/approximate/stride_limits.h"
#include "physics/dynamics/model/body_walk.h"

#include <algorithm>
#include <functional>
#include <ranges>

namespace polhode {
namespace {

/// A body's skin is a share of its size, for a nudge, and as many of its strides' motions as fit
/// within the greatest share.
constexpr double leastSkinShare = 0.04;
constexpr double greatestSkinShare = 0.3;
constexpr double motionsInSkin = 3;
/// A body that has slowed down so much that its reach is this many times too long gets a new one.
constexpr double slackReach = 2;
/// A body has about a dozen neighbours, so with a greater share of strays all would be searched.
constexpr double mostStrayShare = 0.07;

/// The most that any of its surface has moved.
double travelFrom(const NeighbourList::Anchor& anchor, const BodyModel& model,
                  const BodyState& body) {
    const double way = (body.center - anchor.center).norm();
    if (model.isBall) {
        return way;
    }
    // The chord of the turn, whose parts along and across the body's axis are those of its spin and
    // its tilt.
    const Vec3 turn = 2 * (anchor.orientation.cast<double>().conjugate() * body.orientation).vec();
    return way + sweepSpeed(model, Vec3::UnitZ(), turn);
}

} // namespace

void NeighbourSearch::measure(const NeighbourList* last, const Model& model, const State& state,
                              std::span<const double> motionMargins) {
    const BodySets& sets = *state.sets;
    const double duration = state.lastStrideTicks * tickLength;
    movers_.assign(state.bodies.size(), {});
    wantedReaches_.assign(state.bodies.size(), 0);
    reaches_.assign(state.bodies.size(), 0);
    for (const auto* list : {&sets.approximate, &sets.driven}) {
        forEachBody(state, *list, [&](std::size_t /*k*/, int i) {
            const bool isDriven = list == &sets.driven;
            const double size = isDriven ? sets.leastApproximateSize : model.bodies[i].size();
            const double motion = motionMargins[i] - (isDriven ? 0 : lookoutShare * size);
            const double skin =
                std::min(leastSkinShare * size + motionsInSkin * motion, greatestSkinShare * size);
            wantedReaches_[i] = reaches_[i] = motionMargins[i] + skin;
            // A margin is never less than free fall would take, even for a body that lies still.
            const double way = state.bodies[i].velocity.linear.norm() * duration;
            movers_[i] = {static_cast<float>(way / skin), true};
            if (last != nullptr) {
                const NeighbourList::Anchor& anchor = last->anchors[i];
                const double travel = travelFrom(anchor, model.bodies[i], state.bodies[i]);
                if (travel + motionMargins[i] <= anchor.reach &&
                    anchor.reach <= slackReach * wantedReaches_[i]) {
                    movers_[i].strays = false;
                    reaches_[i] = travel + anchor.reach;
                }
            }
        });
    }
}

std::vector<int> NeighbourSearch::bodiesNearStrays(const Model& model, const State& state) {
    const std::vector<int>& approximate = state.sets->approximate;
    strayTree_.build(model, state, strays_, reaches_);
    forEachBody(state, approximate, [&](std::size_t /*k*/, int i) {
        strayTree_.forEachOverlap(
            widened(Bounds(state.bodies[i].center), model.bodies[i].radius + reaches_[i]),
            [&](int) { movers_[i].isNearStray = true; });
    });
    std::vector<int> near;
    std::ranges::copy_if(approximate, std::back_inserter(near),
                         [&](int i) { return movers_[i].isNearStray; });
    return near;
}

/// The pairs of strays are the ones that were found, and the rest are the old ones.
void NeighbourSearch::mergePairs(std::span<const PairKey> old, std::span<const PairKey> found,
                                 std::vector<PairKey>& pairs) const {
    const auto hasStray = [&](const PairKey& key) {
        return movers_[key.bodyA].strays || movers_[key.bodyB].strays;
    };
    resizeScratch(pairs, old.size() + found.size());
    const auto merged = std::ranges::merge(old | std::views::filter(std::not_fn(hasStray)),
                                           found | std::views::filter(hasStray), pairs.begin());
    pairs.erase(merged.out, pairs.end());
}

std::shared_ptr<const NeighbourList>
NeighbourSearch::follow(std::shared_ptr<const NeighbourList> last, const Model& model,
                        const State& state, std::span<const double> motionMargins,
                        BroadPhase& search) {
    if (last && last->sets != state.sets) {
        last = nullptr;
    }
    measure(last.get(), model, state, motionMargins);
    const std::vector<int>& approximate = state.sets->approximate;
    const double mostStrays = mostStrayShare * static_cast<double>(approximate.size());
    strays_.clear();
    double turnover = 0;
    for (int i = 0; i < std::ssize(movers_); ++i) {
        turnover += movers_[i].turnover;
        if (movers_[i].strays) {
            strays_.push_back(i);
        }
    }
    if (strays_.empty()) {
        return last;
    }
    const bool whole = !last || static_cast<double>(strays_.size()) > mostStrays;
    if (whole && turnover > mostStrays) {
        return nullptr;
    }
    const auto list = lists_.take();
    list->sets = state.sets;
    if (whole) {
        const std::span pairs = search.find(model, state, approximate, wantedReaches_);
        resizeScratch(list->pairs, pairs.size());
        std::ranges::copy(pairs, list->pairs.begin());
        search = {}; // searches round the strays need a fraction of its storage
        list->anchors.resize(state.bodies.size());
    } else {
        mergePairs(last->pairs, search.find(model, state, bodiesNearStrays(model, state), reaches_),
                   list->pairs);
        list->anchors = last->anchors;
    }
    for (int i = 0; i < std::ssize(movers_); ++i) {
        if (whole || movers_[i].strays) {
            list->anchors[i] = {state.bodies[i].center, static_cast<float>(wantedReaches_[i]),
                                state.bodies[i].orientation.cast<float>()};
        }
    }
    return list;
}

} // namespace polhode
