#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"
#include "physics/scene/frame/frame.h"

namespace polhode {

/// Its forces and its standing are left empty.
Frame frameOf(const Model& model, const State& state, double time);

/// Adds what only the frame on show needs.
void addNodeVelocities(const State& state, Frame& frame);

} // namespace polhode
