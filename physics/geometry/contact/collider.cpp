#include "physics/geometry/contact/collider.h"

#include "physics/core/variants.h"
#include "physics/geometry/contact/contact_mesh.h"
#include "physics/geometry/width.h"

#include <algorithm>

namespace polhode {
namespace {

/// Stands for a plane's endless extent (m); finite, so that boxes can be turned and added.
constexpr double planeExtent = 1e9;

/// However large a sheet is, a step counts on no more thickness than this (m) to stop a small body.
constexpr double thickestSheet = 2e-4;

Bounds drumBounds(double radius, double z1, double z2) {
    return {Vec3(-radius, -radius, std::min(z1, z2)), Vec3(radius, radius, std::max(z1, z2))};
}

template <class Convex>
Bounds solidBounds(const Convex& solid) {
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        bounds.extend(support(solid, Vec3::Unit(axis)));
        bounds.extend(support(solid, -Vec3::Unit(axis)));
    }
    return bounds;
}

Bounds lipBounds(const Lip& lip) {
    // The arc lies between its chord and the point where its end tangents meet.
    const auto at = [&](double azimuth, double r) {
        return Vec3(r * math::cos(azimuth), r * math::sin(azimuth), lip.corner.y());
    };
    const double r = lip.corner.x();
    return Bounds(at(lip.from, r))
        .extend(at(lip.to, r))
        .extend(at((lip.from + lip.to) / 2, r / math::cos((lip.to - lip.from) / 2)));
}

Bounds stripBounds(const Strip& strip) {
    Bounds bounds;
    Vec2 previous = strip.curve->samples().front().point;
    for (const Spline::Foot& sample : strip.curve->samples()) {
        // Between two samples the curve bulges by much less than a quarter of their chord.
        const double bulge = (sample.point - previous).norm() / 4;
        previous = sample.point;
        const Vec3 middle(sample.point.x(), 0, sample.point.y());
        const Vec3 half(bulge, strip.depth / 2, bulge);
        bounds.extend(middle - half).extend(middle + half);
    }
    return bounds;
}

Bounds colliderBounds(const Collider::Geometry& geometry) {
    return std::visit(Overloaded{
                          [](const Plane&) { return drumBounds(planeExtent, -planeExtent, 0); },
                          [](const BowlFloor& s) {
                              return drumBounds(s.surface->radius(), 0, s.surface->topHeight());
                          },
                          [](const Band& s) {
                              return drumBounds(std::max(s.from.x(), s.to.x()), s.from.y(),
                                                s.to.y());
                          },
                          [](const Skirt& s) { return solidBounds(s.solid); },
                          [](const Lip& s) { return lipBounds(s); },
                          [](const Strip& s) { return stripBounds(s); },
                          [](const MeshPatch& s) {
                              const Bounds& box = s.mesh->patch(s.number).bounds;
                              return Bounds(s.scale * box.min(), s.scale * box.max());
                          },
                          [](const auto& solid) { return solidBounds(solid); },
                      },
                      geometry);
}

double halfThicknessOf(const Collider& collider) {
    if (const auto* patch = std::get_if<MeshPatch>(&collider.geometry)) {
        const double half = patch->scale * patch->mesh->patch(patch->number).halfThickness;
        return patch->mesh->isClosed() ? half : std::min(half, thickestSheet / 2);
    }
    double thickness = collider.bounds.sizes().minCoeff();
    if (const auto* polytope = std::get_if<Polytope>(&collider.geometry)) {
        thickness = polytope->faces.empty() ? 0 : std::min(thickness, leastWidthOf(*polytope));
    }
    const bool hasInside = collider.isConvex() || std::holds_alternative<Plane>(collider.geometry);
    return hasInside ? std::max(thickness, 0.0) / 2 : 0;
}

} // namespace

Collider makeCollider(Collider::Geometry geometry, const Transform& placement) {
    Collider collider{std::move(geometry), placement};
    collider.bounds = colliderBounds(collider.geometry);
    const Vec3 half = collider.bounds.sizes() / 2;
    if (collider.isBall() || std::holds_alternative<Ellipsoid>(collider.geometry)) {
        collider.size = half.maxCoeff();
    } else {
        collider.size = std::holds_alternative<Revolved>(collider.geometry) ? half.tail<2>().norm()
                                                                            : half.norm();
    }
    collider.halfThickness = halfThicknessOf(collider);
    return collider;
}

double rollingRadius(const Collider& collider) {
    if (const auto* solid = std::get_if<Ellipsoid>(&collider.geometry)) {
        return square(solid->radii.maxCoeff()) / solid->radii.minCoeff();
    }
    const bool round = std::holds_alternative<Revolved>(collider.geometry) ||
                       std::holds_alternative<Skirt>(collider.geometry);
    return round ? collider.bounds.max().x() : 0;
}

} // namespace polhode
