#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

/// Advances an island by `duration`, in as many steps of RATTLE with friction as it needs.
void advanceExactly(Island& island, double duration);

} // namespace polhode
