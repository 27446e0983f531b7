#include "physics/dynamics/silhouette.h"

#include "physics/core/overloaded.h"

#include <algorithm>

namespace polhode {
namespace {

Silhouette ellipsoidSilhouette(const Vec3& radii) {
    return {.round = pi * radii.prod() * radii.cwiseInverse(), .reach = radii.head<2>().maxCoeff()};
}

Silhouette drumSilhouette(double radius, double side) {
    return {.side = side, .facets = {Vec3(0, 0, pi * square(radius))}, .reach = radius};
}

} // namespace

double Silhouette::sweptVolumeRate(const Vec3& velocity) const {
    double rate = round.cwiseProduct(velocity).norm() + side * velocity.head<2>().norm();
    for (const Vec3& facet : facets) {
        rate += std::abs(facet.dot(velocity));
    }
    return rate;
}

Silhouette silhouetteOf(const Shape& shape) {
    return std::visit(
        Overloaded{
            [](const Sphere& s) { return ellipsoidSilhouette(Vec3::Constant(s.radius)); },
            [](const Ellipsoid& s) { return ellipsoidSilhouette(s.radii); },
            [](const Cylinder& s) { return drumSilhouette(s.radius, 2 * s.radius * s.height); },
            [](const Box& s) {
                const Vec3 areas = s.size.prod() * s.size.cwiseInverse();
                return Silhouette{
                    .facets = {{areas.x(), 0, 0}, {0, areas.y(), 0}, {0, 0, areas.z()}},
                    .reach = s.size.head<2>().norm() / 2};
            },
            [](const auto&) { return Silhouette{}; },
        },
        shape);
}

Silhouette silhouetteOf(const Top& top) {
    const TopPart& layer = top.layer.part;
    const TopPart& disc = top.disc.part;
    const TopPart& driver = top.driver.part;
    return drumSilhouette(std::max({layer.radius, disc.radius, driver.radius}),
                          2 * layer.radius * layer.height + 2 * disc.radius * disc.height +
                              (driver.radius + tipRadius(top.driver)) * driver.height);
}

} // namespace polhode
