#include "physics/dynamics/exact/integrators.h"

#include "physics/dynamics/exact/rattle/audit.h"
#include "physics/dynamics/exact/statics.h"

#include <bit>

namespace polhode {

namespace {

/// A jam may persist, and is costly to detect, and so does whatever keeps joints from moving
/// smoothly. An island that keeps giving up on one integrator tries it again only at this interval.
constexpr int ticksBetweenTrials = 8;
/// Solving to rounding costs several ticks, and is of no use if the island turns out to be moving.
/// A run's first tick is not tried, as most bodies start at rest.
constexpr int ticksBetweenSettlings = 32;

bool lastTook(const Island& island, Integrator integrator) {
    return std::ranges::any_of(island.dynamicMovers(), [&](const Mover& mover) {
        return mover.state->activity.integrator == integrator;
    });
}

/// Most jams are one awkward impact, so the first trials come sooner.
bool triesRigidContacts(const Island& island) {
    unsigned yielded = 0;
    for (const Mover& mover : island.dynamicMovers()) {
        yielded = std::max(yielded, mover.state->activity.yieldedTicks);
    }
    return std::has_single_bit(yielded) || yielded % ticksBetweenTrials == 0;
}

} // namespace

Integrator Integrators::advance(Island& island, double duration,
                                const std::function<void()>& load) {
    load();
    if (holdInEquilibrium(island, duration)) {
        return Integrator::Statics;
    }
    if (loneTop_.advance(island, duration)) {
        return Integrator::LoneTop;
    }
    island.settling =
        (island.tick % ticksBetweenSettlings == 1 || lastTook(island, Integrator::Statics)) &&
        island.isSlowerThan(noiseFactor * solveTolerance);
    const bool isTrial = island.tick % ticksBetweenTrials == 0;
    if (!island.settling && (isTrial || lastTook(island, Integrator::JointTree)) &&
        jointTree_.advance(island, duration)) {
        return Integrator::JointTree;
    }
    const IslandEnergy atStart = energyOf(island);
    island.jamCompliance = triesRigidContacts(island) ? 0 : nextJamCompliance(island);
    rattle_.advance(island, duration);
    while (island.jamCompliance < greatestJamCompliance && hasJammed(island, atStart)) {
        const double next = nextJamCompliance(island);
        load();
        island.jamCompliance = next;
        rattle_.advance(island, duration);
    }
    island.smoothStep = 0;
    return island.jamCompliance > 0 ? Integrator::Yielding : Integrator::Rattle;
}

} // namespace polhode
