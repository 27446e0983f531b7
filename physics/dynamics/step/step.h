#pragma once

#include "physics/dynamics/step/workspace.h"

namespace polhode {

/// Advances one tick. Throws `DivergenceError`, and leaves the state part of the way through.
void step(const Model& model, State& state, Workspace& workspace);

/// Advances all but the approximate bodies by at most a tick, and begins a stride for those if none
/// is under way. The resulting state can be read, but not stepped further.
void advance(const Model& model, State& state, Workspace& workspace, double duration);

} // namespace polhode
