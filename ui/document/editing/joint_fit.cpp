#include "ui/document/editing/joint_fit.h"

#include "physics/scene/joint/as_placed.h"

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
        } else if (joint.is<Spring>()) {
            joint.length = length;
        } else if (joint.is<Rod>() || spanOf(*old, was) >= tautShare * length ||
                   spanOf(joint, is) > length) {
            joint.length.reset();
        }
    }
}

} // namespace polhode::ui
