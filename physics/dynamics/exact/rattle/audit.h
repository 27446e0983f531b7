#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

struct IslandEnergy {
    double kinetic = 0;
    double potential = 0; ///< in the fields
    double coupling = 0;  ///< in the laws that name their bodies

    double total() const { return kinetic + potential + coupling; }
};

IslandEnergy energyOf(const Island& island);

/// Rigid bodies that friction has locked in a wedge may have no motion that obeys every law, and
/// the impulses then grow without bound. This tells that from the solves and the books of the tick
/// just taken.
bool hasJammed(const Island& island, const IslandEnergy& atStart);

} // namespace polhode
