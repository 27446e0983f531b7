#include "ui/tools/placement.h"

#include "physics/geometry/shape_bounds.h"
#include "physics/geometry/tessellate.h"
#include "ui/view/pick.h"

#include <algorithm>

namespace polhode::ui {
namespace {

/// In a planar world a press this near to a surface is on it.
constexpr double planarSnapPixels = 10;
/// Under this sine of its angle to the view, a surface is too foreshortened to drag along.
constexpr double grazingSine = 0.15;
/// A solid is tried against a curved support at this many points round each of its rims.
constexpr int probeSegments = 32;

std::optional<Vec3> crossing(const Ray& ray, const Vec3& point, const Vec3& normal) {
    const double approach = ray.direction.dot(normal);
    const double distance = (point - ray.origin).dot(normal) / approach;
    return std::abs(approach) > grazingSine && distance > 0 ? std::optional(ray.at(distance))
                                                            : std::nullopt;
}

Spot spotOn(const SceneHit& hit, const Frame& frame) {
    return {hit.point, hit.normal, hit.id, findById(frame.bodies, hit.id)->pose};
}

Spot planarSpot(const Frame& frame, const Camera& camera, const QPointF& pixel) {
    Vec3 point = camera.pointBeside(Vec3::Zero(), pixel);
    point.y() = 0;
    // A press inside something means on top of it, so the search then starts from above the view.
    const double snap = planarSnapPixels * camera.pixelSizeAt(point);
    RayQuery query{.maxDistance = 2 * snap, .target = RayTarget::Visible};
    auto hit = castRay({point + snap * Vec3::UnitZ()}, frame, query);
    if (const auto under = pick(frame, camera.rayThrough(pixel)); under && !hit) {
        const double height = camera.viewport().height() * camera.pixelSizeAt(point);
        hit = castRay({point + height * Vec3::UnitZ()}, frame,
                      {.only = under->id, .target = RayTarget::Visible});
    }
    if (!hit) {
        return {point};
    }
    hit->normal = perpendicularPart(hit->normal, Vec3::UnitY()).normalized();
    return spotOn(*hit, frame);
}

/// How far along the normal a placed mesh must go for its underside to clear a curved support.
double liftToClear(const TriangleMesh& mesh, const Pose& pose, const Spot& spot, const Frame& frame,
                   double height) {
    double lift = 0;
    for (const TriangleMesh::Vertex& vertex : mesh.vertices) {
        if ((pose.orientation * vertex.normal).dot(spot.normal) >= 0) {
            continue;
        }
        const Ray down{pose.toWorld(vertex.position) + height * spot.normal, -spot.normal};
        if (const auto hit = castRay(down, frame, {.maxDistance = height, .only = spot.support})) {
            lift = std::max(lift, height - hit->distance);
        }
    }
    return lift;
}

template <class Solid>
Vec3 restingPositionOf(const Solid& solid, const Quat& orientation, const Spot& spot,
                       const Frame& frame) {
    const auto reach = [&](const Vec3& direction) {
        return reachAlong(solid, orientation.conjugate() * direction);
    };
    Vec3 position = spot.point;
    if (spot.support) {
        const double height = reach(-spot.normal) + reach(spot.normal);
        position += reach(-spot.normal) * spot.normal;
        position += spot.normal * liftToClear(tessellate(solid, probeSegments),
                                              {position, orientation}, spot, frame, height);
    }
    for (std::size_t i = 0; i < frame.scene->bodies.size(); ++i) {
        const Body& body = frame.scene->bodies[i];
        if (body.collides && std::holds_alternative<Plane>(body.physicalShape())) {
            const Pose& plane = frame.bodies[i].pose;
            const Vec3 normal = plane.orientation * Vec3::UnitZ();
            position += std::max(0.0, reach(-normal) - plane.toLocal(position).z()) * normal;
        }
    }
    return position;
}

} // namespace

Spot spotAt(const Frame& frame, const Camera& camera, const QPointF& pixel) {
    if (frame.scene->world.planar) {
        return planarSpot(frame, camera, pixel);
    }
    const Ray ray = camera.rayThrough(pixel);
    if (const auto hit = pick(frame, ray)) {
        return spotOn(*hit, frame);
    }
    return {crossing(ray, Vec3::Zero(), Vec3::UnitZ())
                .value_or(camera.pointBeside(camera.settings().target, pixel))};
}

Spot carriedAlong(const Spot& spot, const Frame& frame) {
    const BodySample* support = spot.support ? findById(frame.bodies, *spot.support) : nullptr;
    if (support == nullptr || support->pose == spot.supportPose) {
        return spot;
    }
    const Quat turn = support->pose.orientation * spot.supportPose.orientation.conjugate();
    return {support->pose.toWorld(spot.supportPose.toLocal(spot.point)), turn * spot.normal,
            spot.support, support->pose};
}

Vec3 dragFrom(const Spot& spot, const Frame& frame, const Camera& camera, const QPointF& pixel) {
    const Vec3 onScreen = camera.pointBeside(spot.point, pixel) - spot.point;
    if (frame.scene->world.planar) {
        return perpendicularPart(onScreen, Vec3::UnitY());
    }
    const auto onSurface = crossing(camera.rayThrough(pixel), spot.point, spot.normal);
    return onSurface
               ? Vec3(*onSurface - spot.point)
               : Vec3(onScreen.norm() * perpendicularPart(onScreen, spot.normal).normalized());
}

Vec3 restingPosition(const Shape& shape, const Quat& orientation, const Spot& spot,
                     const Frame& frame) {
    return restingPositionOf(shape, orientation, spot, frame);
}

Vec3 restingPosition(const Profile& profile, const Quat& orientation, const Spot& spot,
                     const Frame& frame) {
    return restingPositionOf(profile, orientation, spot, frame);
}

} // namespace polhode::ui
