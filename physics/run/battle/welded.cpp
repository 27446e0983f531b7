#include "physics/run/battle/welded.h"

#include "physics/scene/rigid_thing.h"
#include "physics/scene/things.h"

#include <algorithm>

namespace polhode {

std::vector<Id> weldedGroupOf(const Scene& scene, Id thing) {
    std::vector<Id> group{thing};
    for (std::size_t i = 0; i < group.size(); ++i) {
        const Id member = group[i];
        for (const Joint& joint : scene.joints) {
            const Id other = joint.a == member ? joint.b : joint.a;
            if (joint.is<Weld>() && (joint.a == member || joint.b == member) &&
                std::ranges::find(group, other) == group.end()) {
                group.push_back(other);
            }
        }
    }
    return group;
}

void carryWelded(const Scene& before, std::span<const Id> group, Scene& after) {
    const MotionState old = findRigidThing(before, group.front())->start;
    const MotionState now = findRigidThing(after, group.front())->start;
    const Vec3 leadersCenter = massPropertiesOf(before, group.front()).center;
    const Quat turn = now.pose.orientation * old.pose.orientation.conjugate();
    const Vec3 moreSpin = now.angularVelocity - turn * old.angularVelocity;
    for (const Id id : group.subspan(1)) {
        MotionState start = findRigidThing(before, id)->start;
        start.pose = {now.pose.toWorld(old.pose.toLocal(start.pose.position)),
                      (turn * start.pose.orientation).normalized()};
        const Vec3 arm = start.pose.toWorld(massPropertiesOf(before, id).center) -
                         now.pose.toWorld(leadersCenter);
        start.velocity =
            now.velocity + turn * (start.velocity - old.velocity) + moreSpin.cross(arm);
        start.angularVelocity = turn * start.angularVelocity + moreSpin;
        setStartingState(after, id, start);
    }
}

} // namespace polhode
