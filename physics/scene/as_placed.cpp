#include "physics/scene/as_placed.h"

namespace polhode {

AsPlaced::AsPlaced(const Scene& scene) {
    for (const Body& body : scene.bodies) {
        poses_[body.id] = body.pose;
    }
    for (const Top& top : scene.tops) {
        poses_[top.id] = launchPose(top);
    }
    poses_[Id::World] = Pose{};
}

Vec3 AsPlaced::anchorB(const Joint& joint) const {
    if (joint.anchorB || hasLength(joint)) {
        return joint.anchorB.value_or(Vec3::Zero());
    }
    return poses_.at(joint.b).toLocal(poses_.at(joint.a).toWorld(joint.anchorA));
}

double AsPlaced::length(const Joint& joint) const {
    const Vec3 a = poses_.at(joint.a).toWorld(joint.anchorA);
    const Vec3 b = poses_.at(joint.b).toWorld(anchorB(joint));
    return joint.length.value_or(joint.type == JointType::Pulley
                                     ? (a - joint.overA).norm() + (b - joint.overB).norm()
                                     : (a - b).norm());
}

bool hasLength(const Joint& joint) {
    using enum JointType;
    return joint.type == Rod || joint.type == Rope || joint.type == Pulley || joint.type == Spring;
}

Scene withJointsAsPlaced(Scene scene) {
    const AsPlaced placed(scene);
    for (Joint& joint : scene.joints) {
        if (hasLength(joint)) {
            joint.length = placed.length(joint);
        } else {
            joint.anchorB = placed.anchorB(joint);
        }
    }
    return scene;
}

} // namespace polhode
