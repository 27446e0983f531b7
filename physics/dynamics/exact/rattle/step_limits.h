#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

/// The longest step that resolves the island's quickest motion, and lets nothing tunnel.
double accurateStep(const Island& island);

/// The time until a force starts or ends, or an open contact would close at its present rate.
double timeToNextEvent(const Island& island, bool locatingImpacts);

/// If the first kick has wrenched a body round, as in a wedge: a step short enough to follow it.
std::optional<double> gentlerStep(const Island& island, double step);

/// If the step under way takes an open contact too deep: the time at which it closes.
std::optional<double> firstArrival(const Island& island, double step);

} // namespace polhode
