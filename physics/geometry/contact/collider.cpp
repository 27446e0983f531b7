#include "physics/geometry/contact/collider.h"

#include "physics/core/overloaded.h"

#include <algorithm>

namespace polhode {
namespace {

/// Stands for a plane's endless extent (m); finite, so that boxes can be turned and added.
constexpr double planeExtent = 1e9;

Bounds colliderBounds(const Collider::Geometry& geometry) {
    return std::visit(Overloaded{
                          [](const Plane&) {
                              return Bounds(Vec3::Constant(-planeExtent),
                                            Vec3(planeExtent, planeExtent, 0));
                          },
                          [](const BowlFloor& bowl) {
                              const double r = bowl.surface->radius();
                              return Bounds(Vec3(-r, -r, 0), Vec3(r, r, bowl.surface->rimHeight()));
                          },
                          [](const auto& solid) {
                              Bounds bounds;
                              for (int axis = 0; axis < 3; ++axis) {
                                  bounds.extend(support(solid, Vec3::Unit(axis)));
                                  bounds.extend(support(solid, -Vec3::Unit(axis)));
                              }
                              return bounds;
                          },
                      },
                      geometry);
}

} // namespace

Collider makeCollider(Collider::Geometry geometry, const Transform& placement) {
    const Bounds bounds = colliderBounds(geometry);
    const bool shell = std::holds_alternative<BowlFloor>(geometry);
    return {std::move(geometry), placement, bounds, shell ? 0 : bounds.sizes().minCoeff() / 2};
}

std::vector<Collider> collidersOf(const Shape& shape) {
    const auto one = [](Collider::Geometry geometry) {
        return std::vector{makeCollider(std::move(geometry))};
    };
    return std::visit(
        Overloaded{
            [&](const Sphere& s) { return one(Revolved{{{0, 0, s.radius}}}); },
            [&](const Ellipsoid& s) { return one(s); },
            [&](const Box& s) { return one(boxPolytope(s.size)); },
            [&](const Cylinder& s) {
                return one(Revolved{{{-s.height / 2, s.radius}, {s.height / 2, s.radius}}});
            },
            [&](const Plane& s) { return one(s); },
            [&](const Bowl& s) { return one(BowlFloor{std::make_shared<BowlSurface>(s)}); },
            [](const auto&) { return std::vector<Collider>{}; },
        },
        shape);
}

Vec3 support(const Revolved& solid, const Vec3& direction) {
    const double across = direction.head<2>().norm();
    const Ring& ring = *std::ranges::max_element(solid.rings, {}, [&](const Ring& r) {
        return r.z * direction.z() + r.radius * across + r.rounding;
    });
    const double scale = across > 0 ? ring.radius / across : 0;
    return Vec3(scale * direction.x(), scale * direction.y(), ring.z) + ring.rounding * direction;
}

Vec3 support(const Ellipsoid& solid, const Vec3& direction) {
    const Vec3 stretched = solid.radii.cwiseProduct(direction);
    return solid.radii.cwiseProduct(stretched) / stretched.norm();
}

Vec3 support(const Polytope& solid, const Vec3& direction) {
    return *std::ranges::max_element(solid.vertices, {},
                                     [&](const Vec3& vertex) { return vertex.dot(direction); });
}

double rollingRadius(const Collider& collider) {
    if (const auto* solid = std::get_if<Ellipsoid>(&collider.geometry)) {
        return square(solid->radii.maxCoeff()) / solid->radii.minCoeff();
    }
    return std::holds_alternative<Revolved>(collider.geometry) ? collider.bounds.max().x() : 0;
}

} // namespace polhode
