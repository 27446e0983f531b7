#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

/// Takes the tick if the island is in equilibrium: it is at rest to rounding, and the forces that
/// its contacts and joints last exerted are still lawful and still balance its loads. Otherwise it
/// returns false, with its bodies as they were.
bool holdInEquilibrium(Island& island, double duration);

} // namespace polhode
