#include "ui/tools/joint_fit.h"

#include "physics/scene/as_placed.h"

#include <algorithm>

namespace polhode::ui {
namespace {

/// A rope that spans this much of its length was meant to be taut, whatever a file rounded off.
constexpr double tautShare = 0.999;

double spanOf(Joint joint, const AsPlaced& placed) {
    joint.length.reset();
    return placed.length(joint);
}

} // namespace

void carryWorldEnds(Joint& joint, const Pose& change) {
    if (joint.b == Id::World && (joint.anchorB || hasLength(joint))) {
        joint.anchorB = change.toWorld(joint.anchorB.value_or(Vec3::Zero()));
    }
    if (joint.type == JointType::Pulley) {
        joint.overA = change.toWorld(joint.overA);
        joint.overB = change.toWorld(joint.overB);
    }
}

void refitJoints(Scene& scene, const Scene& before, std::span<const Id> moved) {
    const AsPlaced was(before);
    const AsPlaced is(scene);
    for (Joint& joint : scene.joints) {
        const Joint* old = findById(before.joints, joint.id);
        const auto isEnd = [&](Id id) { return id == joint.a || id == joint.b || id == joint.id; };
        if (old == nullptr || std::ranges::none_of(moved, isEnd)) {
            continue;
        }
        const double length = was.length(*old);
        if (!hasLength(joint)) {
            joint.anchorB.reset();
        } else if (joint.type == JointType::Spring) {
            joint.length = length;
        } else if (joint.type == JointType::Rod || spanOf(*old, was) >= tautShare * length ||
                   spanOf(joint, is) > length) {
            joint.length.reset();
        }
    }
}

} // namespace polhode::ui
