#include "physics/dynamics/model/joints/joint_model.h"

namespace polhode {
namespace {

/// A rod or a rope shorter than this (m) is a ball joint. It could move its ends by no more than
/// that, and would need ever shorter steps to do it.
constexpr double shortestRod = 1e-5;
/// A weight stops this share of the rope's length short of its pulley, where its leg still has a
/// direction.
constexpr double pulleyStopShare = 1e-3;

void setAxis(JointModel& model, const Joint& joint, const Transform& placeA,
             const Transform& placeB) {
    const Vec3 axis = joint.axis.normalized();
    model.frameA.col(0) = axis.unitOrthogonal();
    model.frameA.col(1) = axis.cross(model.frameA.col(0));
    model.frameA.col(2) = axis;
    model.frameB = placeB.rotation.transpose() * placeA.rotation * model.frameA;
}

} // namespace

JointModel compileJoint(const Joint& joint, const Transform& placeA, const Transform& placeB) {
    using enum JointType;
    JointModel model{.id = joint.id,
                     .type = joint.type,
                     .anchorA = joint.anchorA,
                     .anchorB = joint.anchorB.value_or(Vec3::Zero()),
                     .overA = joint.overA,
                     .overB = joint.overB,
                     .length = joint.length.value_or(0)};
    setAxis(model, joint, placeA, placeB);
    if ((joint.type == Rod || joint.type == Rope) && model.length < shortestRod) {
        model.type = Ball;
    } else if (joint.type == Rope || joint.type == Pulley) {
        model.upper = model.length;
        model.shortestLeg = joint.type == Pulley ? pulleyStopShare * model.length : 0;
    } else if (joint.type == Spring) {
        model.stiffness = joint.stiffness;
        model.damping = joint.damping;
    } else if (joint.type == Hinge || joint.type == Slider) {
        const Vec3 apart = placeA.toWorld(model.anchorA) - placeB.toWorld(model.anchorB);
        const double along = apart.dot(placeA.rotation * model.frameA.col(2));
        model.offset = joint.start - (joint.type == Slider ? along : 0);
        model.damping = joint.damping;
        model.motor = joint.motor;
        if (joint.limits) {
            model.lower = joint.limits->x();
            model.upper = joint.limits->y();
        }
    }
    return model;
}

} // namespace polhode
