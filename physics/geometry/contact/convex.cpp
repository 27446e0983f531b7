#include "physics/geometry/contact/convex.h"

#include <algorithm>

namespace polhode {

Revolved::Revolved(std::vector<Ring> upward) : rings(std::move(upward)) {
    for (std::size_t i = 1; i < rings.size(); ++i) {
        // The side is the common tangent: n . (upper - lower) = the difference of their roundings.
        const Vec2 span(rings[i].radius - rings[i - 1].radius, rings[i].z - rings[i - 1].z);
        const Vec2 along = span.normalized();
        const double sine = std::clamp((rings[i - 1].rounding - rings[i].rounding) /
                                           std::max(span.norm(), seamTolerance),
                                       -1.0, 1.0);
        sides.emplace_back(sine * along + std::sqrt(1 - sine * sine) * Vec2(along.y(), -along.x()));
    }
}

Vec3 support(const Ring& ring, const Vec3& direction) {
    return Vec3(0, 0, ring.z) + ring.radius * outwardFromAxis(direction) +
           ring.rounding * direction;
}

Vec3 support(const Revolved& solid, const Vec3& direction) {
    const double across = direction.head<2>().norm();
    return support(*std::ranges::max_element(solid.rings, {},
                                             [&](const Ring& ring) {
                                                 return ring.z * direction.z() +
                                                        ring.radius * across + ring.rounding;
                                             }),
                   direction);
}

Vec3 support(const Ellipsoid& solid, const Vec3& direction) {
    const Vec3 stretched = solid.radii.cwiseProduct(direction);
    return solid.radii.cwiseProduct(stretched) / stretched.norm();
}

Vec3 support(const Polytope& solid, const Vec3& direction) {
    if (solid.isBox) {
        const Vec3& corner = solid.vertices.front();
        return {std::copysign(corner.x(), direction.x()), std::copysign(corner.y(), direction.y()),
                std::copysign(corner.z(), direction.z())};
    }
    const Vec3* farthest = solid.vertices.data();
    double reach = -infinity;
    for (const Vec3& vertex : solid.vertices) {
        if (const double along = vertex.dot(direction); along > reach) {
            reach = along;
            farthest = &vertex;
        }
    }
    return *farthest;
}

} // namespace polhode
