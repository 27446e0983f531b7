#pragma once

#include "physics/dynamics/model.h"
#include "physics/dynamics/state.h"

namespace polhode {

/// Advances one tick. Throws `DivergenceError`, and leaves the state part of the way through.
void step(const Model& model, State& state);

/// Moves all but the soft step's bodies on by at most a tick, and sees that those have a stride
/// under way. The state is then only fit to be looked at.
void stepPartly(const Model& model, State& state, double duration);

} // namespace polhode
