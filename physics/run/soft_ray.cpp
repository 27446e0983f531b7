#include "physics/run/soft_ray.h"

#include "physics/geometry/ray_primitives.h"
#include "physics/scene/soft_body/soft_mesh.h"

#include <algorithm>
#include <span>

namespace polhode {
namespace {

/// The radius of the tube that a ring is drawn with, as a share of the ring's own.
constexpr double tyreShare = 0.08;

/// Keeps the nearest of the hits that it is offered, and the node nearest to that.
struct NearestSoftHit {
    const Ray& ray;
    const SoftSample& sample;
    std::optional<SceneHit> best;

    void offer(const std::optional<RayHit>& hit, std::span<const int> nodes) {
        if (hit && (!best || hit->distance < best->distance)) {
            const Vec3 point = ray.at(hit->distance);
            const int node = std::ranges::min(
                nodes, {}, [&](int index) { return (sample.node(index) - point).squaredNorm(); });
            best = SceneHit{sample.id, point, hit->normal, hit->distance, node};
        }
    }

    void offerLine(const NodePair& ends, double radius) {
        Ray wide = ray;
        wide.reach += radius;
        offer(castRay(wide, Segment{sample.node(ends[0]), sample.node(ends[1])}), ends);
    }
};

} // namespace

double tubeRadiusOf(const SoftBody& body) {
    if (const auto* ring = std::get_if<SoftRing>(&body.form)) {
        return std::max(body.thickness / 2, tyreShare * ring->radius);
    }
    const auto* lattice = std::get_if<Lattice>(&body.form);
    if (lattice == nullptr || std::ranges::count(lattice->nodes, 1) != 2) {
        return 0;
    }
    const auto along = std::ranges::max_element(lattice->nodes) - lattice->nodes.begin();
    return std::max(body.thickness / 2,
                    std::sqrt(lattice->size.prod() / lattice->size[along] / pi));
}

std::optional<SceneHit> castRay(const Ray& ray, const SoftBody& body, const SoftSample& sample,
                                RayTarget target) {
    const bool bySight = target == RayTarget::Visible;
    if (bySight && !body.appearance.visible) {
        return {};
    }
    const bool isRing = std::holds_alternative<SoftRing>(body.form);
    NearestSoftHit nearest{ray, sample, {}};
    // The user can pick a ring between its spokes, though nothing collides with it there.
    if (bySight || !isRing) {
        for (const NodeTriple& t : sample.mesh->triangles) {
            nearest.offer(
                castRayAtTriangle(ray, sample.node(t[0]), sample.node(t[1]), sample.node(t[2])), t);
        }
    }
    if (nearest.best) {
        return nearest.best;
    }
    const double radius = std::max(body.thickness / 2, bySight && !isRing ? tubeRadiusOf(body) : 0);
    for (const NodePair& edge : sample.mesh->edges) {
        nearest.offerLine(edge, radius);
    }
    if (bySight && body.appearance.strain) {
        for (const SoftSpring& spring : sample.mesh->springs) {
            nearest.offerLine({spring.a, spring.b}, 0);
        }
    }
    return nearest.best;
}

} // namespace polhode
