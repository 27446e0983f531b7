#include "physics/dynamics/exact/integrators.h"

#include "physics/dynamics/exact/lone_top/lone_top.h"
#include "physics/dynamics/exact/rattle/audit.h"
#include "physics/dynamics/exact/rattle/rattle.h"

namespace polhode {

namespace {

/// A jam persists, and is costly to detect, so a jammed island retries rigid contacts only at this
/// interval.
constexpr int ticksBetweenRigidTrials = 8;

bool isStillJammed(const Island& island) {
    return island.tick % ticksBetweenRigidTrials != 0 &&
           std::ranges::any_of(island.dynamicMovers(), [](const Mover& mover) {
               return mover.state->activity.integrator == Integrator::Yielding;
           });
}

} // namespace

Integrator Integrators::advance(Island& island, double duration,
                                const std::function<void()>& load) {
    load();
    if (advanceLoneTop(island, duration)) {
        return Integrator::LoneTop;
    }
    if (chain_.advance(island, duration)) {
        return Integrator::Chain;
    }
    const IslandEnergy atStart = energyOf(island);
    island.jamCompliance = isStillJammed(island) ? jamCompliances.front() : 0;
    advanceByRattle(island, cascade_, duration);
    for (const double jamCompliance : jamCompliances) {
        if (jamCompliance <= island.jamCompliance || !hasJammed(island, atStart)) {
            continue;
        }
        load();
        island.jamCompliance = jamCompliance;
        advanceByRattle(island, cascade_, duration);
    }
    return island.jamCompliance > 0 ? Integrator::Yielding : Integrator::Rattle;
}

} // namespace polhode
