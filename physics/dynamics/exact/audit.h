#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

struct IslandEnergy {
    double kinetic = 0;
    double potential = 0;
    double elastic = 0;

    double total() const { return kinetic + potential + elastic; }
};

IslandEnergy energyOf(const Island& island);

/// Rigid bodies that friction has locked in a wedge may have no motion that obeys every law, and
/// the impulses then grow without bound. This tells that from the books of the tick just taken.
bool hasJammed(const Island& island, const IslandEnergy& atStart);

} // namespace polhode
