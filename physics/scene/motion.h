#pragma once

#include "physics/core/id.h"
#include "physics/core/math.h"

#include <optional>

namespace polhode {

enum class Motion { Dynamic, Static, Kinematic };

/// Where a thing is and how it moves, in the world frame.
struct MotionState {
    Motion motion = Motion::Static;
    Pose pose;
    Vec3 velocity = Vec3::Zero();
    Vec3 angularVelocity = Vec3::Zero();
};

/// A change to one thing's `MotionState`. What is absent stays as it is. Sent to a run, it leaves
/// the scene alone; there a soft body's position is that of its centre of mass, and `orientation`
/// is a turn about that.
struct SetMotion {
    Id id = Id::World;
    std::optional<Vec3> position;
    std::optional<Quat> orientation;
    std::optional<Vec3> velocity;
    std::optional<Vec3> angularVelocity;
    std::optional<Motion> motion;

    MotionState appliedTo(const MotionState& state) const {
        return {
            motion.value_or(state.motion),
            {position.value_or(state.pose.position), orientation.value_or(state.pose.orientation)},
            velocity.value_or(state.velocity),
            angularVelocity.value_or(state.angularVelocity)};
    }
};

} // namespace polhode
