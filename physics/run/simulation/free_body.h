#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"
#include "physics/scene/frame/frame.h"

namespace polhode {

/// Every force on every dynamic body but its weight. Empty if there are too many to draw.
std::vector<ForceSample> forcesIn(const Model& model, const State& state, double time);

} // namespace polhode
