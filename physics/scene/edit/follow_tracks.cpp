#include "physics/geometry/rail.h"
#include "physics/scene/edit/follow_edit.h"
#include "physics/scene/joint/as_placed.h"
#include "physics/scene/things.h"
#include "physics/scene/validate.h"

namespace polhode {

namespace {

/// The place on a track that is nearest to a point, both in the world.
Rail::Station stationNear(const Track& track, const Pose& carrier, const Vec3& point) {
    const auto rail = railThrough(track.path, track.closed);
    Vec3 local = carrier.toLocal(point);
    Rail::Station station = rail->across(local, rail->nearest(local));
    if (!track.closed && (station.distance < 0 || station.distance > rail->length())) {
        station = station.distance < 0 ? rail->samples().front() : rail->samples().back();
    }
    return {
        station.distance, carrier.toWorld(station.point), carrier.orientation * station.frame, {}};
}

} // namespace

void followTracks(const Scene& before, Scene& after) {
    for (const Joint& joint : after.joints) {
        const auto* track = std::get_if<Track>(&joint.type);
        const Joint* old = track != nullptr ? bisectById(before.joints, joint.id) : nullptr;
        const auto* was = old != nullptr ? std::get_if<Track>(&old->type) : nullptr;
        if (was == nullptr || (was->path == track->path && was->closed == track->closed)) {
            continue;
        }
        validate(after);
        const AsPlaced placed(after);
        const Pose pose = placed.poseOf(joint.a);
        if (pose != AsPlaced(before).poseOf(joint.a) ||
            startOf(after, joint.a)->motion != Motion::Dynamic) {
            continue;
        }
        const Vec3 anchor = pose.toWorld(joint.anchorA);
        const Rail::Station from = stationNear(*was, placed.poseOf(joint.b), anchor);
        const Rail::Station to = stationNear(*track, placed.poseOf(joint.b), anchor);
        const Vec3 axis = from.frame.col(2).cross(to.frame.col(2));
        const Quat turn =
            track->turns && !axis.isZero(0)
                ? turnAbout(axis.normalized(),
                            math::atan2(axis.norm(), from.frame.col(2).dot(to.frame.col(2))))
                : Quat::Identity();
        setStartingMotion(after, {joint.a, to.point - turn * pose.orientation * joint.anchorA,
                                  turn * pose.orientation});
    }
}

} // namespace polhode
