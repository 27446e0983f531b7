#include "physics/dynamics/model/joint_models.h"

#include "physics/scene/joint/as_placed.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace polhode {

void compileJoints(const Scene& scene, Model& model) {
    if (scene.joints.empty()) {
        return;
    }
    struct Placed {
        int index = worldBody;
        Vec3 center = Vec3::Zero();
        Transform place;
        int softBody = -1;
    };
    const AsPlaced asPlaced(scene);
    std::unordered_map<Id, Placed> placed{{Id::World, {}}};
    for (std::size_t i = 0; i < model.bodies.size(); ++i) {
        const BodyModel& body = model.bodies[i];
        const Id id = model.bodies.idOf(i);
        placed[id] = {static_cast<int>(i), body.center,
                      Transform::of(asPlaced.poseOf(id) * Pose{body.center})};
    }
    for (int i = 0; i < std::ssize(scene.softBodies); ++i) {
        placed[scene.softBodies[i].id].softBody = i;
    }
    const auto softEnd = [&](const Placed& end, Vec3& anchor) -> SoftJointModel::End {
        if (end.softBody < 0) {
            return {};
        }
        const SoftForm& form = scene.softBodies[end.softBody].form;
        return {end.softBody, softPointAt(form, std::exchange(anchor, Vec3::Zero()))};
    };
    for (Joint joint : scene.joints) {
        if (joint.is<Gear>()) {
            model.joints.push_back(compileJoint(joint, {}, {})); // `meshGears` completes it
            continue;
        }
        const Placed& a = placed.at(joint.a);
        const Placed& b = placed.at(joint.b);
        const Vec3 anchorB = asPlaced.anchorB(joint);
        joint.length = hasLength(joint) ? asPlaced.length(joint) : 0;
        joint.anchorA -= a.center;
        joint.anchorB = anchorB - b.center;
        const std::array ends{softEnd(a, joint.anchorA), softEnd(b, *joint.anchorB)};
        JointModel compiled = compileJoint(joint, a.place, b.place);
        compiled.bodyA = a.index;
        compiled.bodyB = b.index;
        if (a.softBody >= 0 || b.softBody >= 0) {
            model.softJoints.push_back({compiled, ends});
            if (!letsBodiesCollide(joint)) {
                model.ignoredSoftPairs.emplace_back(std::minmax(joint.a, joint.b));
            }
            continue;
        }
        model.joints.push_back(compiled);
        if (!letsBodiesCollide(joint)) {
            model.ignoredPairs.emplace_back(std::minmax(a.index, b.index));
        }
    }
    std::ranges::sort(model.ignoredPairs);
    std::ranges::sort(model.ignoredSoftPairs);
}

} // namespace polhode
