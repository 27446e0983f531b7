#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

/// Position correction: moves overlapping bodies apart without changing their momentum. Those that
/// started inside each other are eased apart, and the potential energy that they gain is booked
/// under `Account::Hand`.
void separate(Island& island, double step);

} // namespace polhode
