#pragma once

// Soft bodies are stepped a whole stride ahead, and take no part in the ticks meanwhile.

#include "physics/dynamics/model.h"
#include "physics/dynamics/state.h"

namespace polhode {

/// Works out the next stride, of at most `mostTicks`. Sleeping and exact bodies that a soft one
/// could meet on the way become soft too. Throws `DivergenceError`.
void beginStride(const Model& model, State& state, int mostTicks);

/// To be called after each tick. Ends the stride if it is over, or if an exact body has gone
/// farther than it reckoned with.
void followStride(const Model& model, State& state);

/// Ends any stride at the present tick, by taking it again shorter.
void interruptStride(const Model& model, State& state);

} // namespace polhode
