#include "ui/view/pick.h"

#include "physics/geometry/bowl_surface.h"
#include "physics/scene/frame/frame_queries.h"

namespace polhode::ui {
namespace {

/// In radii of the bowl: well above the rounding of a hit, and far below a pixel.
constexpr double wallClearance = 1e-6;

/// How far to go on to be clear of the wall that was hit. Nothing if it was not a wall.
std::optional<double> stepPastWall(const Frame& frame, const SceneHit& hit) {
    const Body* body = findById(frame.scene->bodies, hit.id);
    const Bowl* bowl = body != nullptr ? std::get_if<Bowl>(&body->shape) : nullptr;
    if (bowl == nullptr) {
        return {};
    }
    const BowlSurface surface(*bowl);
    const Vec3 point = findById(frame.bodies, hit.id)->pose.toLocal(hit.point);
    const double clearance = wallClearance * surface.radius();
    const bool onWall =
        point.z() > surface.rimHeight() && point.head<2>().norm() > surface.radius() - clearance;
    return onWall ? std::optional(clearance) : std::nullopt;
}

} // namespace

std::optional<SceneHit> pick(const Frame& frame, const Ray& ray) {
    auto first = castRay(ray, frame, {.target = RayTarget::Visible});
    if (const auto step = first ? stepPastWall(frame, *first) : std::nullopt) {
        const double passed = first->distance + *step;
        auto behind = pick(frame, {ray.at(passed), ray.direction});
        if (behind && !isGround(*frame.scene, behind->id)) {
            behind->distance += passed;
            return behind;
        }
    }
    return first;
}

} // namespace polhode::ui
