#include "physics/dynamics/work_budget.h"

#include "physics/dynamics/roster.h"

#include <algorithm>

namespace polhode {
namespace {

/// One core does about 1.5e6 in a tick of real time. A still tower of 20 blocks needs 2e5, four
/// fallen tops 3e6, and a whipping chain of 30 links 5e6.
constexpr WorkBudget standardBudget{
    .plainIsland = 8e5, .specialIsland = 1e7, .shared = 9e5, .burst = 1.2e8};

/// "fine" takes four times the steps, and its user has asked to wait.
constexpr double fineBudgetFactor = 16;

/// A body that spins about its own axis faster than this (rad/s) is a top.
constexpr double topSpin = 50;

constexpr std::int64_t shortestSoftTicks = 400;
constexpr int maxDoublings = 5;

// An island returns if these guesses of its work for each tick fill under half of a budget.
constexpr double bodyWorkGuess = 4e3;
constexpr double contactWorkGuess = 3e4;
constexpr double jointWorkGuess = 1e5;
constexpr double returningShare = 0.5;

bool isTop(const Model& model, const BodyState& body, int index) {
    const Rotor& rotor = model.bodies[index].rotor;
    const double spin = body.velocity.angular.dot(body.orientation * Vec3::UnitZ());
    return model.bodies[index].isTop ||
           (std::abs(spin) > topSpin && rotor.isSymmetric() && !rotor.isIsotropic());
}

std::vector<double> guessWork(const State& state, const BodyGroups& islands) {
    std::vector<double> work(islands.count());
    for (int island = 0; island < islands.count(); ++island) {
        work[island] = bodyWorkGuess * static_cast<double>(islands.bodies(island).size()) +
                       jointWorkGuess * static_cast<double>(islands.joints(island).size());
    }
    for (const WarmStart& contact : *state.warmStarts) {
        if (const int island = islands.groupOf(contact.key.bodyA); island >= 0) {
            work[island] += contactWorkGuess;
        }
    }
    return work;
}

} // namespace

WorkBudget WorkBudget::of(Accuracy accuracy) {
    const double factor = accuracy == Accuracy::Fine ? fineBudgetFactor : 1;
    return {factor * standardBudget.plainIsland, factor * standardBudget.specialIsland,
            factor * standardBudget.shared, factor * standardBudget.burst};
}

bool isPlain(const Model& model, const State& state, const BodyGroups& islands, int island) {
    return islands.joints(island).empty() &&
           std::ranges::none_of(islands.bodies(island),
                                [&](int i) { return isTop(model, state.bodies[i], i); });
}

void soften(const Model& model, State& state, std::span<const int> bodies) {
    for (const int body : bodies) {
        Regime& regime = state.bodies[body].regime;
        // Overruns are forgiven once the longest spell has passed without one.
        const bool forgiven = state.tick > regime.softUntil + (shortestSoftTicks << maxDoublings);
        regime.overruns = forgiven ? 0 : regime.overruns;
        regime.soft = true;
        regime.debt = 0;
        regime.softUntil = state.tick + (shortestSoftTicks << regime.overruns);
        regime.overruns = std::min(regime.overruns + 1, maxDoublings);
    }
    enrol(model, state);
}

bool restoreCheapIslands(const Model& model, State& state, const BodyGroups& islands) {
    if (std::ranges::all_of(state.roster->soft, [&](int i) { return model.isAlwaysSoft(i); })) {
        return false;
    }
    const WorkBudget budget = WorkBudget::of(model.world.accuracy);
    const std::vector<double> work = guessWork(state, islands);
    const auto hasServed = [&](int i) {
        return state.bodies[i].isSoft() && !model.isAlwaysSoft(i) &&
               state.bodies[i].regime.softUntil <= state.tick;
    };
    std::vector<int> returning;
    std::vector<int> plainOnes;
    double shared = state.sharedWork;
    for (int island = 0; island < islands.count(); ++island) {
        const bool plain = isPlain(model, state, islands, island);
        if (std::ranges::all_of(islands.bodies(island), hasServed) &&
            work[island] < returningShare * (plain ? budget.plainIsland : budget.specialIsland)) {
            (plain ? plainOnes : returning).push_back(island);
            shared += plain ? work[island] : 0;
        }
    }
    // All or none, so that the order of the bodies picks no favourites.
    if (shared < returningShare * budget.shared) {
        returning.insert(returning.end(), plainOnes.begin(), plainOnes.end());
    }
    for (const int island : returning) {
        for (const int body : islands.bodies(island)) {
            state.bodies[body].regime.soft = false;
            state.bodies[body].regime.calmReviews = 0;
        }
    }
    return !returning.empty();
}

} // namespace polhode
