#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"
#include "physics/joints/joint_geometry.h"

namespace polhode {

/// One joint's geometry, as the state has its bodies.
JointGeometry geometryOf(const Model& model, const State& state, std::size_t joint);
JointGeometry geometryOf(const Model& model, const State& state, const SoftJointModel& joint);

/// A joint's constants, with the rest length that a live formula gives it at this time.
JointModel presentJoint(const Model& model, const State& state, int joint, double time);

/// Updates every joint's coordinate after bodies were placed, and marks its error to be eased out.
void remeasureJoints(const Model& model, State& state);

/// Updates the coordinates of the joints that hold no dynamic body, and so are in no island.
void followIdleJoints(const Model& model, State& state);

/// How far a motor of this speed can drive its joint before the limit that it runs towards.
inline double roomToRun(const JointModel& joint, double coordinate, double speed) {
    return speed > 0 ? joint.upper - coordinate : coordinate - joint.lower;
}

/// Where the work of a joint's motor row is booked. Dry friction uses that row too.
inline Account motorAccountOf(const JointModel& joint) {
    return joint.friction > 0 ? Account::Friction : Account::Drive;
}

/// A joint's force on body a, with its spring's.
Vec3 forceOf(const JointModel& joint, const JointState& state, const JointGeometry& geometry);

} // namespace polhode
