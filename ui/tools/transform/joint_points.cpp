#include "ui/tools/transform/joint_points.h"

#include "physics/scene/joint/as_placed.h"
#include "ui/things/joints/joints.h"

namespace polhode::ui {

namespace {

double spannedLength(const AsPlaced& placed, Joint joint) {
    joint.length.reset();
    return placed.length(joint);
}

} // namespace

std::vector<Vec3> pointsOfJoint(const Scene& scene, const Joint& joint) {
    const AsPlaced placed(scene);
    const Vec3 endA = placed.poseOf(joint.a).toWorld(joint.anchorA);
    if (!hasLength(joint)) {
        return {endA};
    }
    return routeOf(joint, endA, placed.poseOf(joint.b).toWorld(placed.anchorB(joint)));
}

void movePointOfJoint(const Scene& scene, Joint& joint, std::size_t index, const Vec3& point) {
    const AsPlaced placed(scene);
    if (!hasLength(joint)) {
        joint.anchorA = placed.poseOf(joint.a).toLocal(point);
        joint.anchorB.reset();
        return;
    }
    const double before = spannedLength(placed, joint);
    if (const std::vector<Vec3*> waypoints = waypointsOf(joint); index > waypoints.size()) {
        joint.anchorB = placed.poseOf(joint.b).toLocal(point);
    } else if (index > 0) {
        *waypoints[index - 1] = point;
    } else {
        joint.anchorA = placed.poseOf(joint.a).toLocal(point);
    }
    if (joint.length) {
        *joint.length += spannedLength(placed, joint) - before;
    }
}

} // namespace polhode::ui
