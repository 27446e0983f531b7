#pragma once

#include "physics/dynamics/observe.h"
#include "physics/run/frame.h"

namespace polhode {

/// Its forces and its standing are left empty.
Frame frameOf(const Model& model, const Observation& seen, double time);

/// Adds what only the frame on show needs.
void addNodeVelocities(const State& state, Frame& frame);

} // namespace polhode
