#pragma once

#include "physics/dynamics/islands/body_groups.h"
#include "physics/dynamics/model/state.h"

#include <span>
#include <vector>

namespace polhode {

/// Puts to sleep those of the awake islands that have stayed at rest over the last few reviews.
void sleepCalmIslands(const Model& model, State& state, const BodyGroups& islands);

// No stride may be under way when bodies wake.

/// Wakes these bodies, and all that fell asleep with them.
void wake(const Model& model, State& state, std::span<const int> bodies);

/// Wakes the marked bodies, and whatever rests on them or is jointed to them.
void wakeAround(const Model& model, State& state, const std::vector<bool>& marked);

} // namespace polhode
