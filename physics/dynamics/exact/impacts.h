#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

/// Gives the impulses of every closed contact that is closing faster than a landing, the fastest
/// first, until none is.
void resolveImpacts(Island& island);

} // namespace polhode
