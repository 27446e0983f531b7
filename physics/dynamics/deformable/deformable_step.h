#pragma once

#include "physics/dynamics/model.h"
#include "physics/dynamics/state.h"

namespace polhode {

/// Moves every soft body on by at most a tick, and leaves what they did to each rigid body as its
/// `press`, for its own step over the same time. Throws `DivergenceError`.
void stepDeformables(const Model& model, State& state, double duration);

/// Brings the nodes' velocities and the ledger up to the present, in a copy that is to be looked
/// at.
void settleDeformables(const Model& model, State& state);

} // namespace polhode
