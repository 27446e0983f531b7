#include "physics/dynamics/approximate/approximate_step.h"

#include "physics/core/limits.h"
#include "physics/core/prefetch.h"
#include "physics/dynamics/approximate/berths.h"
#include "physics/dynamics/approximate/neighbour_list.h"
#include "physics/dynamics/approximate/stride_solver.h"
#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/islands/sleep.h"
#include "physics/dynamics/model/body_walk.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace polhode {
namespace {

/// After an impact a body may exceed its motion margin by this fraction of its size, and the next
/// stride pushes it out of any overlap. Beyond that, the stride is repeated with wider margins.
constexpr double overrunShare = 0.2;
constexpr double overrunWidening = 1.5;
constexpr int maxStrideAttempts = 4;

/// The prefetch distance, in bodies.
constexpr std::size_t marginLead = 6;

void completeStride(const Stride& stride, State& state) {
    forEachItem(stride.bodies->size(), [&](std::size_t i) {
        state.bodies[state.sets->approximate[i]] = (*stride.bodies)[i];
    });
    for (const auto& [index, joint] : stride.joints) {
        state.joints[index] = joint;
    }
    stride.handOverReactions(stride.duration(), state);
    state.warmStarts = stride.warmStarts;
    state.manifolds = stride.manifolds;
    state.ledger.add(stride.ledger);
}

} // namespace

class ApproximateStep::Stepper {
public:
    /// Computes a stride from the approximate bodies' present state. With `gathering`, other bodies
    /// may join them, and the stride may come out shorter than `ticks`.
    Stride take(const Model& model, State& state, int ticks, bool gathering) {
        motionMargins_.assign(state.bodies.size(), 0);
        for (int attempt = 1;; ++attempt) {
            setMotionMargins(model, state, ticks);
            const StridePairs near =
                gathering ? gather(model, state, ticks) : findPairs(model, state);
            StrideLimits limits(ticks);
            solver_.load(model, state, near, limits);
            Stride stride = solver_.run(model, state, gathering ? limits.ticks() : ticks, limits);
            if (attempt == maxStrideAttempts || !widen(model, state)) {
                return stride;
            }
        }
    }

    /// How far a body may move in the last stride that was taken.
    double freeTravel(const Model& model, int body) const {
        return motionMargins_[body] + overrunShare * model.bodies[body].size();
    }
    /// Of that stride, if it has more than one tick.
    const std::vector<Bounds>& berths() const { return berths_; }

private:
    void setMotionMargins(const Model& model, const State& state, int ticks) {
        const BodySets& sets = *state.sets;
        for (const auto* list : {&sets.approximate, &sets.exact, &sets.driven}) {
            forEachBody(state, *list, [&](std::size_t k, int i) {
                const int coming = (*list)[std::min(k + marginLead, list->size() - 1)];
                prefetch(model.bodies[coming].isBall);
                prefetch(model.bodies[coming].bounds);
                prefetch(model.bodies[coming].sweep);
                prefetch(state.bodies[coming].isSteered);
                const BodyModel& body = model.bodies[i];
                const double lookout = list == &sets.driven ? 0 : lookoutShare * body.size();
                const double way =
                    motionMarginOf(body, state.bodies[i], model.laws, ticks * tickLength);
                motionMargins_[i] = std::max(motionMargins_[i], lookout + way);
            });
        }
    }

    bool widen(const Model& model, const State& state) {
        const std::vector<int>& bodies = state.sets->approximate;
        const std::span travels = solver_.travels();
        const auto outran = [&](std::size_t i) {
            const double beyond = travels[i] - motionMargins_[bodies[i]];
            return beyond > 0 && !model.bodies[bodies[i]].pieces.empty() &&
                   beyond > overrunShare * model.bodies[bodies[i]].size();
        };
        if (std::ranges::none_of(std::views::iota(std::size_t{0}, bodies.size()), outran)) {
            return false;
        }
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            motionMargins_[bodies[i]] =
                std::max(motionMargins_[bodies[i]], overrunWidening * travels[i]);
        }
        return true;
    }

    /// The broad phase of the approximate bodies alone, from the neighbour list if one pays.
    StridePairs findPairs(const Model& model, const State& state) {
        // A skin adds pairs, which must not be what exceeds their limit.
        if (const ManifoldCache* cache = state.manifolds.get();
            cache != nullptr && cache->pairCount < mostNearPairs / 2 && state.sets->exact.empty()) {
            if (const auto list =
                    neighbours_.follow(cache->neighbours, model, state, motionMargins_, search_)) {
                return {list->pairs, motionMargins_, list};
            }
        }
        return {search_.find(model, state, state.sets->approximate, motionMargins_),
                motionMargins_};
    }

    bool reserveBerths(const Model& model, const State& state, int ticks) {
        const auto reachOf = [&](int body) { return freeTravel(model, body); };
        auto found = findBerths(model, state, ticks, std::cref(reachOf));
        berths_ = found.value_or(std::vector<Bounds>());
        return found.has_value();
    }

    /// It cuts `ticks` to 1 if there is no room for the berths.
    StridePairs gather(const Model& model, State& state, int& ticks) {
        while (true) {
            if (ticks > 1 && !reserveBerths(model, state, ticks)) {
                ticks = 1;
                motionMargins_.assign(state.bodies.size(), 0);
                setMotionMargins(model, state, ticks);
            }
            const auto touched =
                search_.findSleepers(model, state, state.sets->approximate, motionMargins_);
            if (!touched.empty()) {
                wake(model, state, touched);
                setMotionMargins(model, state, ticks);
                continue;
            }
            if (state.sets->exact.empty()) {
                return findPairs(model, state);
            }
            const std::vector<int> awake = state.sets->awake();
            search_.find(model, state, awake, motionMargins_);
            if (!recruit(model, state, awake)) {
                return {search_.pairs(), motionMargins_};
            }
        }
    }

    /// Makes approximate every island that holds an approximate body. Returns whether that changed
    /// any.
    bool recruit(const Model& model, State& state, std::span<const int> awake) {
        groups_.reset(awake, state.bodies.size());
        for (const PairKey& key : search_.pairs()) {
            const BodyState& a = state.bodies[key.bodyA];
            const BodyState& b = state.bodies[key.bodyB];
            const double margin = motionMargins_[key.bodyA] + motionMargins_[key.bodyB];
            if (b.isAwake() && (a.isExact() || b.isExact()) &&
                !search_.examine(model, key, margin).empty()) {
                groups_.link(key.bodyA, key.bodyB);
            }
        }
        groups_.finish(model);
        std::vector<int> joining;
        for (int group = 0; group < groups_.count(); ++group) {
            const std::span members = groups_.bodies(group);
            if (std::ranges::any_of(members,
                                    [&](int i) { return state.bodies[i].isApproximate(); })) {
                std::ranges::copy_if(members, std::back_inserter(joining),
                                     [&](int i) { return state.bodies[i].isExact(); });
            }
        }
        if (!joining.empty()) {
            setApproximate(model, state, joining, true);
        }
        return !joining.empty();
    }

    BroadPhase search_;
    NeighbourSearch neighbours_;
    BodyGroups groups_;
    StrideSolver solver_;
    std::vector<double> motionMargins_;
    std::vector<Bounds> berths_;
};

ApproximateStep::ApproximateStep() : stepper_(std::make_unique<Stepper>()) {}

ApproximateStep::~ApproximateStep() = default;

void ApproximateStep::beginStride(const Model& model, State& state, int mostTicks) {
    if (state.stride || state.sets->approximate.empty()) {
        return;
    }
    // The search reaches as far as the stride may be long, so it grows only by doubling.
    StrideLimits limits(std::min({mostTicks, StrideLimits::maxTicks, 2 * state.lastStrideTicks}));
    limits.addSize(state.sets->leastApproximateSize, model.world);
    Stride stride = stepper_->take(model, state, limits.ticks(), true);
    for (const int body : state.sets->driven) {
        stride.drivenAtStart.push_back(state.bodies[body]);
    }
    if (stride.ticks > 1) {
        state.berths = stepper_->berths();
    }
    state.stride = std::make_shared<const Stride>(std::move(stride));
    if (state.stride->ticks < mostTicks) {
        state.lastStrideTicks = state.stride->ticks;
    }
    for (const int body : state.sets->exact) {
        state.bodies[body].activity.freeTravel = stepper_->freeTravel(model, body);
    }
}

void ApproximateStep::followStride(const Model& model, State& state) {
    if (!state.stride) {
        return;
    }
    if (state.tick == state.stride->start + state.stride->ticks) {
        completeStride(*std::exchange(state.stride, nullptr), state);
        state.berths.clear();
    } else if (std::ranges::any_of(state.sets->exact, [&](int i) {
                   return state.bodies[i].activity.freeTravel < 0;
               })) {
        endStride(model, state);
    }
}

void ApproximateStep::endStride(const Model& model, State& state) {
    if (!state.stride) {
        return;
    }
    const std::int64_t start = state.stride->start;
    if (const auto ticks = static_cast<int>(state.tick - start); ticks > 0) {
        State then = state;
        for (std::size_t i = 0; const int body : state.sets->driven) {
            then.bodies[body] = state.stride->drivenAtStart[i++];
        }
        then.tick = start;
        completeStride(stepper_->take(model, then, ticks, false), state);
    }
    state.stride = nullptr;
    state.berths.clear();
}

} // namespace polhode
