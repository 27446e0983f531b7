#include "physics/dynamics/model/machines.h"

#include "physics/core/error.h"
#include "physics/dynamics/model/joint_motion.h"
#include "physics/dynamics/model/tolerances.h"
#include "physics/geometry/rail.h"
#include "physics/joints/joints.h"
#include "physics/scene/things.h"

#include <algorithm>

namespace polhode {

namespace {

std::pair<int, int> pairOf(const JointModel& joint) {
    return std::minmax(joint.bodyA, joint.bodyB);
}

} // namespace

void meshGears(const Scene& scene, Model& model) {
    const auto placeOf = [&](int body) {
        return body == worldBody ? Transform()
                                 : Transform::of(startOf(scene, model.bodies.idOf(body))->pose *
                                                 Pose{model.bodies[body].center});
    };
    const auto isFixed = [&](int body) {
        return body == worldBody || !hasMotion(scene, model.bodies.idOf(body));
    };
    for (const Joint& joint : scene.joints) {
        const auto* gear = std::get_if<Gear>(&joint.type);
        if (gear == nullptr) {
            continue;
        }
        const JointModel* first = findById(model.joints, joint.a);
        const JointModel* second = findById(model.joints, joint.b);
        JointModel& own = *findById(model.joints, joint.id);
        try {
            if (first == nullptr || second == nullptr) {
                throw InputError("", "its two joints must hold rigid bodies");
            }
            meshGear(*gear, {*first, *second}, placeOf, isFixed, own);
        } catch (const InputError& error) {
            throw error.within(joint.name);
        }
        if (!letsBodiesCollide(joint)) {
            model.ignoredPairs.push_back(pairOf(own));
        }
    }
    std::ranges::sort(model.ignoredPairs);
}

void breakJoints(const Scene& scene, std::span<const Id> broken, Model& model) {
    const auto isBroken = [&](Id id) { return std::ranges::count(broken, id) > 0; };
    for (int i = 0; i < std::ssize(model.joints); ++i) {
        JointModel& joint = model.joints[i];
        const auto* axles = joint.gearing ? &joint.gearing->axles : nullptr;
        joint.isBroken = isBroken(joint.id) ||
                         (axles != nullptr &&
                          (isBroken((*axles)[0].joint.id) || isBroken((*axles)[1].joint.id)));
        if (joint.isBroken) {
            joint.stiffness = 0;
            if (!letsBodiesCollide(*findById(scene.joints, joint.id))) {
                model.ignoredPairs.erase(
                    std::ranges::lower_bound(model.ignoredPairs, pairOf(joint)));
            }
        } else if (joint.strength < infinity || joint.fliesOff) {
            model.breakableJoints.push_back(i);
        }
    }
}

std::optional<Id> failingJoint(const Model& model, const State& state) {
    std::optional<Id> failing;
    double worst = 1;
    for (const int i : model.breakableJoints) {
        const JointModel joint = presentJoint(model, state, i, state.time());
        const JointState& now = state.joints[i];
        const JointGeometry geometry = geometryOf(model, state, i);
        const bool isOff =
            joint.fliesOff && (now.coordinate < -allowedOverlap ||
                               now.coordinate > joint.rail->length() + allowedOverlap);
        const double load =
            isOff ? infinity
                  : std::max(forceOf(joint, now, geometry).norm(), now.blow / tickLength) /
                        joint.strength;
        if (load > worst) {
            worst = load;
            failing = joint.id;
        }
    }
    return failing;
}

} // namespace polhode
