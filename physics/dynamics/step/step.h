#pragma once

#include "physics/dynamics/step/workspace.h"

namespace polhode {

/// Advances one tick. Throws `DivergenceError`, and leaves the state part of the way through.
void step(const Model& model, State& state, Workspace& workspace);

/// Moves all but the approximate bodies on by at most a tick, and sees that those have a stride
/// under way. The state is then only fit to be looked at.
void advance(const Model& model, State& state, Workspace& workspace, double duration);

} // namespace polhode
