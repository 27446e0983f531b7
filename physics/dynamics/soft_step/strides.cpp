#include "physics/dynamics/soft_step/strides.h"

#include "physics/dynamics/body_motion.h"
#include "physics/dynamics/readings.h"
#include "physics/dynamics/roster.h"
#include "physics/dynamics/sleep.h"
#include "physics/dynamics/soft_step/stride_solver.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// Even at rest, a body looks this share of its size around it.
constexpr double lookoutShare = 0.02;

/// A struck body may outrun its allowance by this share of its size, and the next stride pushes it
/// out of what it has entered. Any farther, and the stride is taken again with a wider search.
constexpr double overrunShare = 0.2;
constexpr double overrunWidening = 1.5;
constexpr int maxStrideAttempts = 4;

/// Its storage is reused, but nothing in it carries meaning from stride to stride.
class Strider {
public:
    /// From the moment that the soft bodies are at. With `gathering`, others may join them, and the
    /// stride may turn out shorter.
    Stride take(const Model& model, State& state, std::int64_t start, int ticks, bool gathering) {
        allowances_.assign(state.bodies.size(), 0);
        for (int attempt = 1;; ++attempt) {
            allow(model, state, ticks);
            if (gathering) {
                gather(model, state, ticks);
            } else {
                search_.find(model, state, state.roster->soft, allowances_);
            }
            Pace pace(ticks);
            solver_.load(model, state, search_, allowances_, pace);
            Stride stride =
                solver_.run(model, state, start, gathering ? pace.ticks() : ticks, pace);
            if (attempt == maxStrideAttempts || !widen()) {
                return stride;
            }
        }
    }

    double allowance(int body) const { return allowances_[body]; }

private:
    void allow(const Model& model, const State& state, int ticks) {
        const Roster& roster = *state.roster;
        for (const auto* list : {&roster.soft, &roster.exact, &roster.driven}) {
            forEachItem(list->size(), [&](std::size_t k) {
                const int i = (*list)[k];
                const BodyModel& body = model.bodies[i];
                const double lookout = list == &roster.driven ? 0 : lookoutShare * sizeOf(body);
                const double way =
                    allowanceOf(body, state.bodies[i], model.world, ticks * tickLength);
                allowances_[i] = std::max(allowances_[i], lookout + way);
            });
        }
    }

    bool widen() {
        const auto outran = [&](const StrideBody& body) {
            const double beyond = body.travel - allowances_[body.index];
            return beyond > 0 && !body.model->pieces.empty() &&
                   beyond > overrunShare * sizeOf(*body.model);
        };
        if (std::ranges::none_of(solver_.bodies(), outran)) {
            return false;
        }
        for (const StrideBody& body : solver_.bodies()) {
            allowances_[body.index] =
                std::max(allowances_[body.index], overrunWidening * body.travel);
        }
        return true;
    }

    void gather(const Model& model, State& state, int ticks) {
        while (true) {
            const auto touched =
                search_.findSleepers(model, state, state.roster->soft, allowances_);
            if (!touched.empty()) {
                wake(model, state, touched);
                allow(model, state, ticks);
                continue;
            }
            const std::vector<int> awake = state.roster->awake();
            search_.find(model, state, awake, allowances_);
            if (state.roster->exact.empty() || !recruit(model, state, awake)) {
                return;
            }
        }
    }

    /// Makes soft every island that holds a soft body. Returns whether that changed any.
    bool recruit(const Model& model, State& state, std::span<const int> awake) {
        groups_.reset(awake, state.bodies.size());
        for (const PairKey& key : search_.pairs()) {
            const BodyState& a = state.bodies[key.bodyA];
            const BodyState& b = state.bodies[key.bodyB];
            const double margin = allowances_[key.bodyA] + allowances_[key.bodyB];
            if (b.isAwake() && (a.isExact() || b.isExact()) &&
                !search_.examine(model, key, margin).empty()) {
                groups_.link(key.bodyA, key.bodyB);
            }
        }
        groups_.finish(model);
        bool changed = false;
        for (int group = 0; group < groups_.count(); ++group) {
            const std::span members = groups_.bodies(group);
            if (std::ranges::any_of(members, [&](int i) { return state.bodies[i].isSoft(); })) {
                for (const int i : members) {
                    changed = !std::exchange(state.bodies[i].regime.soft, true) || changed;
                }
            }
        }
        if (changed) {
            enrol(model, state);
        }
        return changed;
    }

    PairSearch search_;
    BodyGroups groups_;
    StrideSolver solver_;
    std::vector<double> allowances_;
};

Strider& strider() {
    thread_local Strider storage;
    return storage;
}

void completeStride(const Stride& stride, State& state) {
    forEachItem(stride.bodies->size(),
                [&](std::size_t i) { state.bodies[state.roster->soft[i]] = (*stride.bodies)[i]; });
    for (const auto& [index, joint] : stride.joints) {
        state.joints[index] = joint;
    }
    std::erase_if(state.bearings,
                  [&](const Bearing& bearing) { return state.bodies[bearing.from].isSoft(); });
    for (const Bearing& bearing : stride.bearings) {
        state.bearings.push_back(bearing);
        addLoad(state.bodies[bearing.body].impulse, bearing.force, stride.duration());
    }
    state.warmStarts = stride.warmStarts;
    state.manifolds = stride.manifolds;
    state.ledger += stride.ledger;
}

} // namespace

void beginStride(const Model& model, State& state, int mostTicks) {
    // The search reaches as far as the stride may be long, so it grows only by doubling.
    Pace pace(std::min({mostTicks, Pace::maxTicks, 2 * state.lastStrideTicks}));
    pace.addSize(state.roster->leastSoftSize, model.world);
    state.stride = std::make_shared<const Stride>(
        strider().take(model, state, state.tick, pace.ticks(), true));
    if (state.stride->ticks < mostTicks) {
        state.lastStrideTicks = state.stride->ticks;
    }
    for (const int body : state.roster->exact) {
        state.bodies[body].regime.leash =
            strider().allowance(body) + overrunShare * sizeOf(model.bodies[body]);
    }
}

void followStride(const Model& model, State& state) {
    if (!state.stride) {
        return;
    }
    if (state.tick == state.stride->start + state.stride->ticks) {
        completeStride(*std::exchange(state.stride, nullptr), state);
    } else if (std::ranges::any_of(state.roster->exact,
                                   [&](int i) { return state.bodies[i].regime.leash < 0; })) {
        interruptStride(model, state);
    }
}

void interruptStride(const Model& model, State& state) {
    if (!state.stride) {
        return;
    }
    const std::int64_t start = state.stride->start;
    if (const auto ticks = static_cast<int>(state.tick - start); ticks > 0) {
        State then = state;
        for (const int body : state.roster->driven) {
            carryOn(then.bodies[body], -ticks * tickLength);
        }
        completeStride(strider().take(model, then, start, ticks, false), state);
    }
    state.stride = nullptr;
}

} // namespace polhode
