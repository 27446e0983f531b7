// Low speed alone does not mean rest: a balanced pencil is slow for a long time before it falls. So
// an island sleeps only if its peak speed has been tiny, and has not grown, from review to review.
#include "physics/dynamics/islands/sleep.h"

#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/islands/readings.h"
#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/tolerances.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

constexpr int calmReviewsToSleep = 3;

/// The speed of a body at rest in the exact step is well under this (m/s): a millimetre in three
/// hours.
constexpr double exactRestSpeed = 1e-7;

/// A pile in the approximate step never quite stops creeping. A body in one is at rest if it moves
/// by less than this fraction of its size in a second.
constexpr double approximateRestRate = 2e-3;

/// A peak speed has grown if it is over this multiple of the last, by more than rounding.
constexpr double growthFactor = 1.05;

double restSpeed(const BodyModel& model, const BodyState& body, bool jointed) {
    if (body.force.normal > 0 && body.activity.approximate) {
        return approximateRestRate * model.size();
    }
    // Nothing holds a free body, so any speed that it has is real.
    return body.force.normal > 0 || jointed ? exactRestSpeed : 0;
}

bool isDrivenJoint(const JointModel& joint, const State& state) {
    const auto moves = [&](int body) { return body != worldBody && isDriven(state.bodies[body]); };
    return (joint.motor && joint.motor->speed != 0) || moves(joint.bodyA) || moves(joint.bodyB);
}

bool hasSteadyLoads(const Model& model, int index, const BodyState& body, double time) {
    bool steady = true;
    model.laws.forEachOn(index, model.bodies[index], body,
                         [&](const ForceLaw& law) { steady = steady && law.isSteady(time); });
    return steady;
}

bool isCalm(const Model& model, const State& state, const BodyGroups& islands, int island) {
    const std::span joints = islands.joints(island);
    if (std::ranges::any_of(joints, [&](int i) { return isDrivenJoint(model.joints[i], state); })) {
        return false;
    }
    const double time = static_cast<double>(state.tick - 1) * tickLength;
    double peak = 0;
    double lastPeak = 0;
    for (const int i : islands.bodies(island)) {
        const BodyState& body = state.bodies[i];
        if (body.activity.peakSpeed > restSpeed(model.bodies[i], body, !joints.empty()) ||
            !hasSteadyLoads(model, i, body, time)) {
            return false;
        }
        peak = std::max(peak, body.activity.peakSpeed);
        lastPeak = std::max(lastPeak, body.activity.lastPeakSpeed);
    }
    return peak <= growthFactor * lastPeak + roundingOfRest;
}

/// Their remaining velocity is solver error, so its energy goes to the residual.
void putToSleep(State& state, std::span<const int> bodies) {
    ++state.lastSleepGroup;
    for (const int i : bodies) {
        BodyState& body = state.bodies[i];
        body.velocity = {};
        body.acceleration.setZero();
        body.slip = 0;
        body.activity.sleepGroup = state.lastSleepGroup;
        body.activity.sleptAt = state.tick;
        body.activity.calmReviews = 0;
    }
}

} // namespace

void sleepCalmIslands(const Model& model, State& state, const BodyGroups& islands) {
    std::vector<bool> carried(islands.count());
    for (const Reaction& reaction : state.reactions) {
        if (const int island = islands.groupOf(reaction.from); island >= 0) {
            carried[island] = carried[island] || isDriven(state.bodies[reaction.body]);
        }
    }
    bool slept = false;
    for (int island = 0; island < islands.count(); ++island) {
        const bool calm =
            state.maySleep && !carried[island] && isCalm(model, state, islands, island);
        int reviews = calmReviewsToSleep;
        for (const int i : islands.bodies(island)) {
            Activity& activity = state.bodies[i].activity;
            activity.calmReviews = calm ? activity.calmReviews + 1 : 0;
            activity.lastPeakSpeed = std::exchange(activity.peakSpeed, 0);
            reviews = std::min(reviews, activity.calmReviews);
        }
        if (reviews == calmReviewsToSleep) {
            putToSleep(state, islands.bodies(island));
            slept = true;
        }
    }
    for (Reaction& reaction : state.reactions) {
        reaction.slip = state.bodies[reaction.from].isAsleep() ? 0 : reaction.slip;
    }
    if (slept) {
        sortIntoSets(model, state);
    }
}

void wake(const Model& model, State& state, std::span<const int> bodies) {
    std::vector<int> groups;
    for (const int body : bodies) {
        if (state.bodies[body].isAsleep()) {
            groups.push_back(state.bodies[body].activity.sleepGroup);
        }
    }
    if (groups.empty()) {
        return;
    }
    std::ranges::sort(groups);
    for (BodyState& body : state.bodies) {
        if (std::ranges::binary_search(groups, body.activity.sleepGroup)) {
            const auto ticks = static_cast<double>(state.tick - body.activity.sleptAt);
            addLoad(body.impulse, body.force, ticks * tickLength);
            body.activity.sleepGroup = 0;
        }
    }
    sortIntoSets(model, state);
}

void wakeAround(const Model& model, State& state, const std::vector<bool>& marked) {
    std::vector<int> disturbed;
    const auto addPair = [&](int a, int b) {
        if (a != worldBody && b != worldBody && (marked[a] || marked[b])) {
            disturbed.insert(disturbed.end(), {a, b});
        }
    };
    for (int body = 0; body < std::ssize(marked); ++body) {
        addPair(body, body);
        // An edit is a fresh start, and its effect may at first be slow.
        state.bodies[body].activity.calmReviews = 0;
    }
    for (const ContactMemory& contact : *state.sleepingContacts) {
        addPair(contact.key.bodyA, contact.key.bodyB);
    }
    for (const WarmStart& contact : *state.sleepingWarmStarts) {
        addPair(contact.key.bodyA, contact.key.bodyB);
    }
    for (const Reaction& reaction : state.reactions) {
        addPair(reaction.from, reaction.body);
    }
    for (const JointModel& joint : model.joints) {
        addPair(joint.bodyA, joint.bodyB);
    }
    wake(model, state, disturbed);
}

} // namespace polhode
