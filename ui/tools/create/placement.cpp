#include "ui/tools/create/placement.h"

#include "physics/geometry/tessellate.h"
#include "physics/shapes/shapes.h"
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
/// About the size of a step of the snapping grid.
constexpr double placingStepPixels = 16;
/// In distances to the camera's target: ground beyond this is a backdrop, and not a place.
constexpr double farthestGround = 1.6;
/// Over this sine of its elevation, the camera looks from above.
constexpr double overheadSine = 0.94;

/// Drops the rounding error of a sine or cosine, so that a front view gives exact axes.
Vec3 cleanedDirection(const Vec3& direction) {
    constexpr double roundingError = 1e-12;
    return Vec3((direction.array().abs() < roundingError).select(0, direction)).normalized();
}

std::optional<Vec3> crossing(const Ray& ray, const Vec3& point, const Vec3& normal) {
    const double approach = ray.direction.dot(normal);
    const double distance = (point - ray.origin).dot(normal) / approach;
    return std::abs(approach) > grazingSine && distance > 0 ? std::optional(ray.at(distance))
                                                            : std::nullopt;
}

Spot spotOn(const SceneHit& hit, const Frame& frame) {
    const BodySample* support = findById(frame.bodies, hit.id); // a soft body has no pose
    return {hit.point, hit.normal, hit.id, support != nullptr ? support->pose : Pose{}};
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

Spot nearSpotAt(const Frame& frame, const Camera& camera, const QPointF& pixel) {
    const Spot spot = spotAt(frame, camera, pixel);
    const bool planar = frame.scene->world.planar;
    const Vec3 target = planar ? Vec3(Vec3::Zero()) : camera.settings().target;
    const Vec3 inAir = target + uprightOffset(target, frame, camera, pixel);
    const bool near =
        planar ? (spot.point - inAir).norm() <= planarSnapPixels * camera.pixelSizeAt(inAir)
               : camera.depthOf(spot.point) <= farthestGround * camera.settings().distance;
    return near ? spot : Spot{inAir};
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

Vec3 acrossDirection(const Frame& frame, const Camera& camera) {
    return frame.scene->world.planar ? Vec3(Vec3::UnitX()) : cleanedDirection(camera.right());
}

Vec3 facingDirection(const Frame& frame, const Camera& camera) {
    if (!frame.scene->world.planar && std::abs(camera.back().z()) > overheadSine) {
        return Vec3::UnitZ();
    }
    return acrossDirection(frame, camera).cross(Vec3::UnitZ());
}

Quat tiltToward(const Vec3& direction) {
    const Vec3 hinge = Vec3::UnitZ().cross(direction);
    return turnAbout(hinge.isZero() ? Vec3::UnitY() : hinge.normalized(),
                     std::atan2(hinge.norm(), direction.z()));
}

Quat headingOf(const Vec3& direction) {
    // Adding zero makes a minus zero plain, so that half a turn reads 180 degrees, not -180.
    return turnAbout(Vec3::UnitZ(), std::atan2(direction.y() + 0.0, direction.x()));
}

Vec3 pointOnPlane(const Vec3& point, const Vec3& normal, const Camera& camera,
                  const QPointF& pixel) {
    const Vec3 found = crossing(camera.rayThrough(pixel), point, normal)
                           .value_or(camera.pointBeside(point, pixel));
    return point + perpendicularPart(found - point, normal);
}

Vec3 uprightOffset(const Vec3& from, const Frame& frame, const Camera& camera, const QPointF& pixel,
                   double step) {
    const Vec3 facing = facingDirection(frame, camera);
    const Vec3 across = acrossDirection(frame, camera);
    const Vec3 up = facing.cross(across);
    const Vec3 offset = pointOnPlane(from, facing, camera, pixel) - from;
    return roundedTo(offset.dot(across), step) * across + roundedTo(offset.dot(up), step) * up;
}

double nearestRoundLength(double length) {
    const double decade = std::pow(10.0, std::floor(std::log10(length)));
    return decade * std::ranges::min({1.0, 2.0, 5.0, 10.0}, {}, [&](double step) {
               return std::abs(std::log(step * decade / length));
           });
}

double placingStep(const Camera& camera) {
    return nearestRoundLength(placingStepPixels * camera.pixelSizeAt(camera.settings().target));
}

double roundedTo(double value, double step) {
    return step > 0 ? std::round(value / step) * step + 0.0 : value;
}

Vec3 onGrid(const Vec3& point, double step) {
    return point.unaryExpr([step](double value) { return roundedTo(value, step); });
}

Spot onGrid(Spot spot, double step) {
    const Vec3 snapped = onGrid(spot.point, step);
    const double height = spot.support ? (snapped - spot.point).dot(spot.normal) : 0;
    spot.point = snapped - height * spot.normal;
    return spot;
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
