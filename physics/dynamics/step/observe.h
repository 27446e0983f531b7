#pragma once

#include "physics/dynamics/step/workspace.h"

namespace polhode {

/// A copy of the state with every body, joint and reading at one instant, for output. The instant
/// is `time` after the last tick, and at most one tick. May throw `DivergenceError`, unless `time`
/// is 0.
State observe(const Model& model, const State& state, Workspace& workspace, double time);

} // namespace polhode
