#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

/// Moves overlapping bodies apart without changing their momentum. Those that started inside each
/// other are eased apart, and what that does against their weight is the work of the hand that
/// placed them.
void separate(Island& island, double step);

} // namespace polhode
