#include "physics/dynamics/step/step.h"

#include "physics/dynamics/approximate/berths.h"
#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/islands/readings.h"
#include "physics/dynamics/islands/sleep.h"
#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/energy.h"
#include "physics/dynamics/model/joint_motion.h"
#include "physics/dynamics/model/steering.h"

#include <algorithm>

namespace polhode {
namespace {

/// Every so many ticks, islands may fall asleep. Most strides divide it.
constexpr int reviewTicks = 240;

int longestStride(const State& state) {
    return reviewTicks - static_cast<int>(state.tick % reviewTicks);
}

/// The energy of moving kinematic bodies, plus that of the couplings with no dynamic body.
double drivenEnergy(const Model& model, const State& state) {
    const StateView view(model, state);
    double energy = 0;
    for (const int body : state.sets->driven) {
        energy += fieldEnergy(model.laws, view.subject(body)) +
                  (state.bodies[body].isSteered
                       ? kineticEnergy(model.bodies[body], state.bodies[body].velocity)
                       : 0);
    }
    for (const ForceLaw* law : model.laws.couplings()) {
        const auto isDynamic = [&](int i) { return state.bodies[i].motion == Motion::Dynamic; };
        energy += isStored(law->account) && std::ranges::none_of(law->bodies(), isDynamic)
                      ? view.potentialOf(*law)
                      : 0;
    }
    return energy;
}

/// Where the tick takes each of the moving kinematic bodies.
std::vector<BodyState> planDrivenBodies(const Model& model, const State& state, double duration) {
    std::vector<BodyState> moved;
    for (const int body : state.sets->driven) {
        if (state.bodies[body].isSteered) {
            moved.push_back(Steering(model, state, body).after(duration));
        } else {
            moveKinematic(moved.emplace_back(state.bodies[body]), duration);
        }
    }
    return moved;
}

void moveDrivenBodies(const Model& model, State& state, std::span<const BodyState> moved) {
    if (!state.sets->driven.empty()) {
        const double before = drivenEnergy(model, state);
        for (std::size_t i = 0; i < moved.size(); ++i) {
            state.bodies[state.sets->driven[i]] = moved[i];
        }
        state.ledger.book(Account::Drive, drivenEnergy(model, state) - before);
        followIdleJoints(model, state);
    }
}

/// Updates `State::pumped`, and books its change as a drive.
void bookPumping(const Model& model, State& state, double time) {
    const double before = std::exchange(state.pumped, pumpedEnergy(model, state, time));
    state.ledger.book(Account::Drive, state.pumped - before);
}

/// Adds the reactions' impulses to the bodies that are not dynamic. The reactions to approximate
/// bodies are added when their stride ends.
void addUpReactions(State& state, double duration) {
    for (const Reaction& reaction : state.reactions) {
        if (!state.bodies[reaction.from].isApproximate()) {
            addLoad(state.bodies[reaction.body].impulse, reaction.force, duration);
        }
    }
}

/// A top that joined the approximate step returns to the exact one once its island holds only such
/// tops.
void releaseTops(const Model& model, State& state, const BodyGroups& islands) {
    const auto isDrawnIn = [&](int body) {
        return state.bodies[body].isApproximate() && !model.isAlwaysApproximate(body);
    };
    std::vector<int> released;
    for (int island = 0; island < islands.count(); ++island) {
        if (std::ranges::all_of(islands.bodies(island), isDrawnIn)) {
            std::ranges::copy(islands.bodies(island), std::back_inserter(released));
        }
    }
    if (!released.empty()) {
        setApproximate(model, state, released, false);
    }
}

void review(const Model& model, State& state) {
    const std::vector<int> awake = state.sets->awake();
    if (awake.empty()) {
        return;
    }
    BodyGroups islands;
    islands.reset(awake, state.bodies.size());
    for (const ContactMemory& contact : state.contacts) {
        islands.link(contact.key.bodyA, contact.key.bodyB);
    }
    for (const WarmStart& contact : *state.warmStarts) {
        islands.link(contact.key.bodyA, contact.key.bodyB);
    }
    islands.finish(model);
    sleepCalmIslands(model, state, islands);
    releaseTops(model, state, islands);
}

} // namespace

void advance(const Model& model, State& state, Workspace& workspace, double duration) {
    if (!keepToBerths(model, state)) {
        workspace.approximate.endStride(model, state);
    }
    workspace.softBodies.advance(model, state, duration);
    workspace.approximate.beginStride(model, state, longestStride(state));
    // Sleepers that turn out to be within reach wake, and the tick is taken again with them.
    while (!workspace.exact.advance(model, state, duration)) {
        workspace.approximate.endStride(model, state);
        wake(model, state, workspace.exact.sleepersInReach());
        workspace.approximate.beginStride(model, state, longestStride(state));
    }
    const std::vector<BodyState> driven = planDrivenBodies(model, state, duration);
    workspace.exact.commit(state, duration);
    moveDrivenBodies(model, state, driven);
    addUpReactions(state, duration);
    bookPumping(model, state, state.time() + duration);
}

void step(const Model& model, State& state, Workspace& workspace) {
    advance(model, state, workspace, tickLength);
    ++state.tick;
    workspace.approximate.followStride(model, state);
    bookPumping(model, state, state.time()); // approximate bodies have moved only now
    state.lastLedger = state.shownLedger();
    if (state.tick % reviewTicks == 0) {
        review(model, state);
    }
}

} // namespace polhode
