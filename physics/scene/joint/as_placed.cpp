#include "physics/scene/joint/as_placed.h"

#include "physics/scene/formula/dependencies.h"
#include "physics/scene/formula/formulas.h"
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
    if (!hasAnchorOnB(joint)) {
        return Vec3::Zero();
    }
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
    } else if (hasAnchorOnB(joint)) {
        joint.anchorB = anchorB(joint);
    }
}

Scene withJointsAsPlaced(Scene scene) {
    const AsPlaced placed(scene);
    const auto isPlacedByFormula = [&](Id id) {
        return std::ranges::any_of(formulasOf(scene, id), [](const Formula& formula) {
            return isOfPlacement(formula.keys) || formula.keys.starts_with("anchor_") ||
                   formula.keys.starts_with("over_");
        });
    };
    for (Joint& joint : scene.joints) {
        // A joint that depends on a formula stays implicit, so that it follows when the value
        // changes.
        if (std::ranges::none_of(std::array{joint.id, joint.a, joint.b}, isPlacedByFormula)) {
            placed.writeOut(joint);
        }
    }
    return scene;
}

} // namespace polhode
