#include "physics/dynamics/model/body_motion.h"

namespace polhode {
namespace {

double momentAbout(const Vec3& worldAxis, const BodyModel& model, const Mat3& rotation) {
    const Vec3 axis = rotation.transpose() * worldAxis;
    return axis.dot(model.rotor.inertia() * axis);
}

} // namespace

Pose poseOf(const BodyModel& model, const BodyState& state) {
    return {state.center - state.orientation * model.center, state.orientation};
}

BodyState makeBodyState(const BodyModel& model, const World& world, Motion motion, const Pose& pose,
                        const Vec3& velocity, const Vec3& angularVelocity) {
    BodyState state;
    state.motion = motion == Motion::Dynamic && model.mass <= 0 ? Motion::Static : motion;
    state.orientation = pose.orientation.normalized();
    if (model.arcade && !world.planar) {
        // What is left is its turn about its own axis.
        const Quat& tilted = state.orientation;
        state.orientation = turnAbout(Vec3::UnitZ(), 2 * math::atan2(tilted.z(), tilted.w()));
    }
    state.center = pose.position + state.orientation * model.center;
    if (state.motion == Motion::Static) {
        return state;
    }
    const Mat3 rotation = state.orientation.toRotationMatrix();
    if (const auto axis = onlyTurningAxis(model, world)) {
        const Vec3 given = world.planar ? *axis : pose.orientation.normalized() * *axis;
        const Vec3 turning = angularVelocity.dot(given) * *axis;
        state.velocity = {Vec3(velocity.x(), world.planar ? 0 : velocity.y(), velocity.z()),
                          turning, momentAbout(*axis, model, rotation) * turning};
    } else {
        state.velocity = {velocity, angularVelocity,
                          rotation * model.rotor.inertia() * rotation.transpose() *
                              angularVelocity};
    }
    return state;
}

Vec3 inverseMassOf(const BodyModel& model, const World& world, Motion motion) {
    if (motion != Motion::Dynamic) {
        return Vec3::Zero();
    }
    return Vec3(1, world.planar ? 0 : 1, 1) / model.mass;
}

Mat3 inverseInertiaOf(const BodyModel& model, const World& world, Motion motion,
                      const Mat3& rotation) {
    if (motion != Motion::Dynamic) {
        return Mat3::Zero();
    }
    if (const auto axis = onlyTurningAxis(model, world)) {
        return (*axis / momentAbout(*axis, model, rotation)).asDiagonal();
    }
    return model.rotor.inverseInertia(rotation);
}

Quat rotateFreely(const BodyModel& model, const World& world, Motion motion,
                  const Quat& orientation, const Velocity& velocity, double time) {
    if (motion == Motion::Dynamic && !onlyTurningAxis(model, world)) {
        return model.rotor.turn(orientation, velocity.momentum, time);
    }
    return turned(orientation, time * velocity.angular);
}

void moveKinematic(BodyState& body, double time) {
    const Vec3 turn = time * body.velocity.angular;
    body.center += time * body.velocity.linear;
    body.orientation = turned(body.orientation, turn);
    body.velocity.momentum = turnBy(turn) * body.velocity.momentum;
}

double sweepSpeed(const BodyModel& model, const Vec3& axis, const Vec3& angularVelocity) {
    return perpendicularPart(angularVelocity, axis).norm() * model.sweep.tilting +
           std::abs(angularVelocity.dot(axis)) * model.sweep.spinning;
}

} // namespace polhode
