#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

namespace polhode {

/// The pose of the shape's origin.
Pose poseOf(const BodyModel& model, const BodyState& state);

/// The transform of the centre of mass.
inline Transform placeOf(const BodyState& body) {
    return {body.orientation.toRotationMatrix(), body.center};
}

/// A body at this pose with these velocities, less any motion that a planar world or an upright top
/// forbids.
BodyState makeBodyState(const BodyModel& model, const World& world, Motion motion, const Pose& pose,
                        const Vec3& velocity, const Vec3& angularVelocity);

/// The only axis that the body may turn about, if it is so restricted: y in a planar world, and z
/// for a top that is held upright.
inline std::optional<Vec3> onlyTurningAxis(const BodyModel& model, const World& world) {
    if (world.planar) {
        return Vec3::UnitY();
    }
    return model.arcade ? std::optional<Vec3>(Vec3::UnitZ()) : std::nullopt;
}

/// Along each world axis; zero where the body cannot be pushed.
Vec3 inverseMassOf(const BodyModel& model, const World& world, Motion motion);
Mat3 inverseInertiaOf(const BodyModel& model, const World& world, Motion motion,
                      const Mat3& rotation);

/// The orientation after `time` with no torque.
Quat rotateFreely(const BodyModel& model, const World& world, Motion motion,
                  const Quat& orientation, const Velocity& velocity, double time);

/// Moves a kinematic body at its constant velocity.
void moveKinematic(BodyState& body, double time);

/// An upper bound on the speed of any of its points (m/s).
inline double fastestPointSpeed(const BodyModel& model, const Velocity& velocity) {
    const double reach = model.pieces.empty() ? model.size() : model.radius;
    return velocity.linear.norm() + reach * velocity.angular.norm();
}

/// An upper bound on how fast turning moves any of the body's surface outward (m/s).
double sweepSpeed(const BodyModel& model, const Vec3& axis, const Vec3& angularVelocity);

} // namespace polhode
