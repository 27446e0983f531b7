#include "physics/dynamics/approximate/neighbour_list.h"

#include "physics/core/parallel.h"
#include "physics/dynamics/approximate/stride_limits.h"

#include <algorithm>
#include <atomic>

namespace polhode {
namespace {

/// A body's skin is this share of its size, for a nudge, and this many times its motion margin.
constexpr double skinShare = 0.03;
constexpr double marginsInSkin = 3;
/// A crowd is calm while no motion margin exceeds this share of its body's size.
constexpr double calmShare = 0.25;

} // namespace

std::shared_ptr<const NeighbourList> NeighbourList::make(const Model& model, const State& state,
                                                         std::span<const double> motionMargins,
                                                         BroadPhase& search) {
    const BodySets& sets = *state.sets;
    auto list = std::make_shared<NeighbourList>();
    list->sets_ = state.sets;
    list->anchors_.reserve(sets.approximate.size() + sets.driven.size());
    std::vector<double> reaches(motionMargins.begin(), motionMargins.end());
    for (const auto* movers : {&sets.approximate, &sets.driven}) {
        for (const int i : *movers) {
            const double size = model.bodies[i].size();
            const bool isDriven = movers == &sets.driven;
            if (!isDriven && motionMargins[i] > calmShare * size) {
                return nullptr;
            }
            const double lookout = isDriven ? 0 : lookoutShare * size;
            reaches[i] += skinShare * (isDriven ? sets.leastApproximateSize : size) +
                          marginsInSkin * (motionMargins[i] - lookout);
            list->anchors_.push_back(
                {i, state.bodies[i].center, state.bodies[i].orientation, reaches[i]});
        }
    }
    const std::span pairs = search.find(model, state, sets.approximate, reaches);
    list->pairs_.assign(pairs.begin(), pairs.end());
    return list;
}

bool NeighbourList::covers(const Model& model, const State& state,
                           std::span<const double> motionMargins) const {
    std::atomic<bool> covered = state.sets == sets_;
    forEachItem(anchors_.size(), [&](std::size_t i) {
        if (!covered.load(std::memory_order_relaxed)) {
            return;
        }
        const Anchor& anchor = anchors_[i];
        const BodyState& body = state.bodies[anchor.body];
        double travel = (body.center - anchor.center).norm();
        if (const BodyModel& constants = model.bodies[anchor.body]; !constants.isBall) {
            // The chord of the turn, whose parts along and across the body's axis are those of its
            // spin and its tilt.
            const Vec3 turn = 2 * (anchor.orientation.conjugate() * body.orientation).vec();
            travel += sweepSpeed(constants, Vec3::UnitZ(), turn);
        }
        if (!(travel + motionMargins[anchor.body] <= anchor.reach)) {
            covered = false;
        }
    });
    return covered;
}

} // namespace polhode
