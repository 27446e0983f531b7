#include "physics/scene/edit/supports.h"

#include "physics/geometry/bounds_tree.h"
#include "physics/geometry/ray.h"

namespace polhode {

namespace {

/// Within this share of its least width, a body was meant to touch.
constexpr double restingGapShare = 0.02;
/// A ray meets a segment that it passes this near (m).
constexpr double segmentReach = 1e-6;

} // namespace

double gapAbove(const Body& body, const Vec3& point, const Vec3& normal) {
    return normal.dot(body.pose.position - point) -
           reachAlong(body.physicalShape(), body.pose.orientation.conjugate() * -normal);
}

std::vector<std::optional<Support>> supportsIn(const Scene& scene) {
    std::vector<std::optional<Support>> supports(scene.bodies.size());
    if (scene.world.gravity.isZero(0)) {
        return supports;
    }
    std::vector<std::size_t> planes;
    std::vector<std::size_t> solids;
    std::vector<Bounds> boxes;
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        const Body& body = scene.bodies[i];
        if (body.collides && std::holds_alternative<Plane>(body.physicalShape())) {
            planes.push_back(i);
        } else if (const Bounds box = boundsOf(body.physicalShape(), body.pose);
                   body.collides && !box.isEmpty()) {
            solids.push_back(i);
            boxes.push_back(box);
        }
    }
    BoundsTree tree;
    tree.build(boxes);
    for (std::size_t k = 0; k < solids.size(); ++k) {
        const Body& load = scene.bodies[solids[k]];
        if (!load.rigidbody || load.rigidbody->motion != Motion::Dynamic) {
            continue;
        }
        const double tolerance = restingGapShare * boxes[k].sizes().minCoeff();
        const Ray ray{boxes[k].center(), scene.world.gravity.normalized(), segmentReach};
        double nearest = infinity;
        const auto tryBody = [&](std::size_t index) {
            const Body& other = scene.bodies[index];
            const auto hit =
                index == solids[k] ? std::nullopt : castRay(ray, other.physicalShape(), other.pose);
            if (!hit || hit->distance >= nearest) {
                return;
            }
            const Vec3 normal = hit->normal;
            const double gap = gapAbove(load, ray.at(hit->distance), normal);
            if (std::abs(gap) <= tolerance) {
                nearest = hit->distance;
                supports[solids[k]] = Support{index, ray.at(nearest), normal, gap};
            }
        };
        std::ranges::for_each(planes, tryBody);
        tree.forEachOverlap(
            Bounds(boxes[k].min().array() - tolerance, boxes[k].max().array() + tolerance),
            [&](int other) { tryBody(solids[other]); });
    }
    return supports;
}

} // namespace polhode
