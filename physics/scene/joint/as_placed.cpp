#include "physics/scene/joint/as_placed.h"

#include "physics/scene/soft_body/soft_nodes.h"
#include "physics/scene/things.h"

namespace polhode {

Pose AsPlaced::poseOf(Id id) const {
    return startOf(scene_, id).value_or(MotionState()).pose;
}

Vec3 AsPlaced::placeOf(Id id, const Vec3& anchor) const {
    const SoftBody* soft = findById(scene_.softBodies, id);
    return poseOf(id).toWorld(soft != nullptr ? startOfPoint(*soft, anchor) : anchor);
}

Vec3 AsPlaced::anchorB(const Joint& joint) const {
    if (joint.anchorB || hasLength(joint)) {
        return joint.anchorB.value_or(Vec3::Zero());
    }
    const Vec3 start = poseOf(joint.b).toLocal(placeOf(joint.a, joint.anchorA));
    const SoftBody* soft = findById(scene_.softBodies, joint.b);
    return soft != nullptr ? pointStartingAt(*soft, start) : start;
}

double AsPlaced::length(const Joint& joint) const {
    return joint.length.value_or(
        lengthBetween(joint, placeOf(joint.a, joint.anchorA), placeOf(joint.b, anchorB(joint))));
}

void AsPlaced::writeOut(Joint& joint) const {
    if (hasLength(joint)) {
        joint.length = length(joint);
    } else {
        joint.anchorB = anchorB(joint);
    }
}

Scene withJointsAsPlaced(Scene scene) {
    const AsPlaced placed(scene);
    for (Joint& joint : scene.joints) {
        placed.writeOut(joint);
    }
    return scene;
}

} // namespace polhode
