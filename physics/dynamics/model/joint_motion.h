#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"
#include "physics/joints/joint_geometry.h"

namespace polhode {

/// One joint's geometry, as the state has its bodies.
JointGeometry geometryOf(const Model& model, const State& state, std::size_t joint);

/// Brings every joint up to date after bodies were placed, and marks it to be eased into true.
void remeasureJoints(const Model& model, State& state);

/// Follows the joints that hold no dynamic body, and so are in no island.
void followIdleJoints(const Model& model, State& state);

/// The size of a joint's force on body a, with its spring's.
double forceOf(const JointModel& joint, const JointState& state, const JointGeometry& geometry);

} // namespace polhode
