#include "physics/dynamics/step.h"

#include "physics/dynamics/body_motion.h"
#include "physics/dynamics/deformable/deformable_step.h"
#include "physics/dynamics/exact_tick.h"
#include "physics/dynamics/joint_motion.h"
#include "physics/dynamics/readings.h"
#include "physics/dynamics/roster.h"
#include "physics/dynamics/sleep.h"
#include "physics/dynamics/soft_step/strides.h"
#include "physics/dynamics/work_budget.h"

#include <algorithm>

namespace polhode {
namespace {

/// Every so many ticks, islands may fall asleep or return to the exact step. Most strides divide
/// it.
constexpr int reviewTicks = 240;

void moveDrivenBodies(const Model& model, State& state, double duration) {
    for (const int i : state.roster->driven) {
        BodyState& body = state.bodies[i];
        carryOn(body, duration);
        state.ledger.drive +=
            potentialEnergy(model.bodies[i], model.world, duration * body.velocity.linear);
    }
}

/// Those from soft bodies are added when their stride ends.
void addUpBearings(State& state, double duration) {
    for (const Bearing& bearing : state.bearings) {
        if (!state.bodies[bearing.from].isSoft()) {
            addLoad(state.bodies[bearing.body].impulse, bearing.force, duration);
        }
    }
}

void review(const Model& model, State& state) {
    const std::vector<int> awake = state.roster->awake();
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
    const bool slept = sleepCalmIslands(model, state, islands);
    if (restoreCheapIslands(model, state, islands) || slept) {
        enrol(model, state);
    }
}

} // namespace

void stepPartly(const Model& model, State& state, double duration) {
    thread_local ExactTick exact;
    stepDeformables(model, state, duration);
    // Soft bodies press on rigid ones tick by tick, so among them no stride may be longer.
    const int longestStride =
        model.deformables.empty() ? reviewTicks - static_cast<int>(state.tick % reviewTicks) : 1;
    // Each round wakes or softens some body, and nothing here undoes either.
    while (true) {
        if (!state.stride && !state.roster->soft.empty()) {
            beginStride(model, state, longestStride);
        }
        const ExactTick::Obstacles obstacles = exact.attempt(model, state, duration);
        if (obstacles.none()) {
            break;
        }
        interruptStride(model, state);
        wake(model, state, obstacles.sleepers);
        if (!obstacles.overBudget.empty()) {
            soften(model, state, obstacles.overBudget);
        }
    }
    exact.commit(state, duration);
    moveDrivenBodies(model, state, duration);
    followIdleJoints(model, state);
    addUpBearings(state, duration);
}

void step(const Model& model, State& state) {
    stepPartly(model, state, tickLength);
    ++state.tick;
    followStride(model, state);
    if (state.tick % reviewTicks == 0) {
        review(model, state);
    }
}

} // namespace polhode
