#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

/// Advances an island by `duration`, in as many steps of RATTLE with friction as it needs. If it
/// goes over budget it is left part of the way, and is of no further use.
void advanceExactly(Island& island, double duration);

/// The work of one step outside the solver, in the solver's units.
std::int64_t overheadOfStep(const Island& island);

} // namespace polhode
