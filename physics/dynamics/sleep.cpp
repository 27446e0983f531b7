// Low speed alone does not mean rest: a balanced pencil is slow for a long time before it falls. So
// an island sleeps only if its peak speed has been tiny, and has not grown, from review to review.
#include "physics/dynamics/sleep.h"

#include "physics/dynamics/body_motion.h"
#include "physics/dynamics/loads.h"
#include "physics/dynamics/readings.h"
#include "physics/dynamics/roster.h"
#include "physics/dynamics/soft_step/pace.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

constexpr int calmReviewsToSleep = 3;

/// What the exact solver leaves of rest (m/s), with room to spare: a millimetre in three hours.
constexpr double exactRestSpeed = 1e-7;

/// A soft heap never quite stops creeping. Under this share of a body's size in a second, it has.
constexpr double softRestRate = 2e-3;

/// A peak speed has grown if it is over this multiple of the last, and over rounding (m/s).
constexpr double growthFactor = 1.05;
constexpr double roundingSpeed = 1e-13;

double restSpeed(const BodyModel& model, const BodyState& body, bool jointed) {
    if (body.force.normal > 0 && body.regime.soft) {
        return softRestRate * sizeOf(model);
    }
    // Nothing holds a free body, so any speed that it has is real.
    return body.force.normal > 0 || jointed ? exactRestSpeed : 0;
}

bool isDrivenJoint(const JointModel& joint, const State& state) {
    const auto moves = [&](int body) { return body != worldBody && isDriven(state.bodies[body]); };
    return (joint.motor && joint.motor->speed != 0) || moves(joint.bodyA) || moves(joint.bodyB);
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
        if (body.regime.peakSpeed > restSpeed(model.bodies[i], body, !joints.empty()) ||
            nextSwitch(model.bodies[i], time) < infinity || body.hand || body.press) {
            return false;
        }
        peak = std::max(peak, body.regime.peakSpeed);
        lastPeak = std::max(lastPeak, body.regime.lastPeakSpeed);
    }
    return peak <= growthFactor * lastPeak + roundingSpeed;
}

void putToSleep(const Model& model, State& state, std::span<const int> bodies) {
    ++state.lastSleepGroup;
    for (const int i : bodies) {
        BodyState& body = state.bodies[i];
        state.ledger.impact += kineticEnergy(model.bodies[i], body.velocity);
        body.velocity = {};
        body.acceleration.setZero();
        body.slip = 0;
        body.regime.sleepGroup = state.lastSleepGroup;
        body.regime.sleptAt = state.tick;
        body.regime.calmReviews = 0;
        body.regime.debt = 0;
    }
}

} // namespace

bool sleepCalmIslands(const Model& model, State& state, const BodyGroups& islands) {
    std::vector<bool> carried(islands.count());
    for (const Bearing& bearing : state.bearings) {
        if (const int island = islands.groupOf(bearing.from); island >= 0) {
            carried[island] = carried[island] || isDriven(state.bodies[bearing.body]);
        }
    }
    bool slept = false;
    for (int island = 0; island < islands.count(); ++island) {
        const bool calm =
            state.maySleep && !carried[island] && isCalm(model, state, islands, island);
        int reviews = calmReviewsToSleep;
        for (const int i : islands.bodies(island)) {
            Regime& regime = state.bodies[i].regime;
            regime.calmReviews = calm ? regime.calmReviews + 1 : 0;
            regime.lastPeakSpeed = std::exchange(regime.peakSpeed, 0);
            reviews = std::min(reviews, regime.calmReviews);
        }
        if (reviews == calmReviewsToSleep) {
            putToSleep(model, state, islands.bodies(island));
            slept = true;
        }
    }
    for (Bearing& bearing : state.bearings) {
        bearing.slip = state.bodies[bearing.from].isAsleep() ? 0 : bearing.slip;
    }
    return slept;
}

void wake(const Model& model, State& state, std::span<const int> bodies) {
    std::vector<int> groups;
    for (const int body : bodies) {
        if (state.bodies[body].isAsleep()) {
            groups.push_back(state.bodies[body].regime.sleepGroup);
        }
    }
    if (groups.empty()) {
        return;
    }
    std::ranges::sort(groups);
    for (BodyState& body : state.bodies) {
        if (std::ranges::binary_search(groups, body.regime.sleepGroup)) {
            const auto ticks = static_cast<double>(state.tick - body.regime.sleptAt);
            addLoad(body.impulse, body.force, ticks * tickLength);
            body.regime.sleepGroup = 0;
        }
    }
    enrol(model, state);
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
        state.bodies[body].regime.calmReviews = 0;
    }
    for (const WarmStart& contact : *state.dormant) {
        addPair(contact.key.bodyA, contact.key.bodyB);
    }
    for (const JointModel& joint : model.joints) {
        addPair(joint.bodyA, joint.bodyB);
    }
    wake(model, state, disturbed);
}

} // namespace polhode
