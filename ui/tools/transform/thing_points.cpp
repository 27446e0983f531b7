#include "ui/tools/transform/thing_points.h"

#include "physics/scene/joint/as_placed.h"
#include "ui/things/joints/joints.h"

namespace polhode::ui {

namespace {

double spannedLength(const AsPlaced& placed, Joint joint) {
    joint.length.reset();
    return placed.length(joint);
}

std::vector<Vec3> pointsOfJoint(const Scene& scene, const Joint& joint) {
    const AsPlaced placed(scene);
    if (const auto* track = std::get_if<Track>(&joint.type)) {
        std::vector<Vec3> points = track->path;
        for (Vec3& point : points) {
            point = placed.poseOf(joint.b).toWorld(point);
        }
        return points;
    }
    if (joint.is<Gear>()) {
        return {};
    }
    const Vec3 endA = placed.placeOf(joint.a, joint.anchorA);
    if (!hasLength(joint)) {
        return {endA};
    }
    return routeOf(joint, endA, placed.placeOf(joint.b, placed.anchorB(joint)));
}

void movePointOfJoint(const Scene& scene, Joint& joint, std::size_t index, const Vec3& point) {
    const AsPlaced placed(scene);
    if (auto* track = std::get_if<Track>(&joint.type)) {
        track->path.at(index) = placed.poseOf(joint.b).toLocal(point);
        return;
    }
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

} // namespace

std::vector<Vec3> pointsOfThing(const Scene& scene, Id id) {
    if (const Fluid* fluid = findById(scene.fluids, id)) {
        return {fluid->position,
                fluid->position +
                    Vec3(fluid->size.x(), scene.world.planar ? 0 : -fluid->size.y(), 0) / 2};
    }
    const Joint* joint = findById(scene.joints, id);
    return joint != nullptr ? pointsOfJoint(scene, *joint) : std::vector<Vec3>();
}

void movePointOfThing(const Scene& before, Scene& after, Id id, std::size_t index,
                      const Vec3& point) {
    Fluid* fluid = findById(after.fluids, id);
    if (fluid == nullptr) {
        movePointOfJoint(before, *findById(after.joints, id), index, point);
    } else if (index == 0) {
        fluid->position = point;
    } else {
        // Its bottom stays where it is.
        constexpr double leastShare = 0.05;
        const Vec3 way = point - fluid->position;
        const Vec3 size = Vec3(2 * std::abs(way.x()),
                               before.world.planar ? fluid->size.y() : 2 * std::abs(way.y()),
                               fluid->size.z() + way.z())
                              .cwiseMax(leastShare * fluid->size);
        fluid->position.z() += size.z() - fluid->size.z();
        fluid->size = size;
    }
}

} // namespace polhode::ui
