#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

struct IslandEnergy {
    double kinetic = 0;
    double potential = 0; ///< in the fields
    double coupling = 0;  ///< in the couplings, such as springs

    double total() const { return kinetic + potential + coupling; }
};

IslandEnergy energyOf(const Island& island);

/// Whether the tick just taken jammed, judged by its failed solves and its energy balance. Rigid
/// bodies that friction locks in a wedge may have no valid motion, and the impulses then grow
/// without bound.
bool hasJammed(const Island& island, const IslandEnergy& atStart);

/// The `Island::jamCompliance` to try after its present one.
double nextJamCompliance(const Island& island);

} // namespace polhode
