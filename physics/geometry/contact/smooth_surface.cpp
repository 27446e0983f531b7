#include "physics/geometry/contact/smooth_surface.h"

#include "physics/geometry/contact/nearest.h"

#include <Eigen/Eigenvalues>

#include <algorithm>

namespace polhode {

namespace {

/// A normal that is within this (rad) of a side's is on that side.
constexpr double onSideSlack = 1e-6;

} // namespace

SmoothSurface::SmoothSurface(const Collider& collider, const Transform& body,
                             const ContactPoint& point, const Vec3& above)
    : frame_(body * collider.placement),
      // Between two solids the point lies midway; on a field it is on the solid.
      field_(Flat{point.position - point.gap / 2 * point.normal, point.normal}) {
    const Collider::Geometry& geometry = collider.geometry;
    if (std::holds_alternative<Plane>(geometry)) {
        field_.emplace<Flat>(Flat{frame_.position, frame_.rotation.col(2)});
        knowsItsEdges_ = true;
    } else if (const auto* floor = std::get_if<BowlFloor>(&geometry)) {
        field_.emplace<BowlFloorField>(BowlFloorField{*floor->surface});
        knowsItsEdges_ = true;
    } else if (const auto* band = std::get_if<Band>(&geometry)) {
        field_.emplace<BandField>(band->from, band->to, band->exits);
    } else if (const auto* strip = std::get_if<Strip>(&geometry)) {
        field_.emplace<StripField>(StripField{*strip->curve, strip->depth, frame_.toLocal(above)});
    } else if (const auto* skirt = std::get_if<Skirt>(&geometry)) {
        fitTo(skirt->solid, frame_.directionToLocal(point.normal));
    } else if (const auto* solid = std::get_if<Revolved>(&geometry)) {
        fitTo(*solid, frame_.directionToLocal(point.normal));
    } else if (const auto* ellipsoid = std::get_if<Ellipsoid>(&geometry)) {
        field_.emplace<Ovoid>(Ovoid{ellipsoid});
    }
}

void SmoothSurface::fitTo(const Revolved& solid, const Vec3& normal) {
    // Sides are listed upward, so their normals rise.
    const auto side = std::ranges::find_if(
        solid.sides, [&](const Vec2& slope) { return slope.y() > normal.z() - onSideSlack; });
    const auto ring = solid.rings.begin() + (side - solid.sides.begin());
    if (side != solid.sides.end() && side->y() < normal.z() + onSideSlack) {
        const auto endOn = [&](const Ring& end) -> Vec2 {
            return Vec2(end.radius, end.z) + end.rounding * *side;
        };
        field_.emplace<BandField>(endOn(ring[0]), endOn(ring[1]), std::span<const BowlExit>());
    } else if (ring->radius == 0) {
        field_.emplace<Dome>(Dome{{0, 0, ring->z}, ring->rounding});
    }
}

Probe SmoothSurface::Dome::probe(const Vec3& point) const {
    const double distance = (point - centre).norm();
    const Vec3 normal = (point - centre) / distance;
    return {distance - radius, normal, true, normal.unitOrthogonal(), -1 / distance, -1 / distance};
}

// With D = diag(1 / radii^2), the curvatures at a point p of the surface are the eigenvalues of
// D / |D p| in its tangent plane. At a distance d, each curvature k becomes k / (1 + k d).
Probe SmoothSurface::Ovoid::probe(const Vec3& point) const {
    const auto [distance, normal] = nearestOn({.geometry = solid}, point);
    const Vec3 d = solid->radii.cwiseAbs2().cwiseInverse();
    const Vec3 across = normal.unitOrthogonal();
    Eigen::Matrix<double, 3, 2> tangents;
    tangents << across, normal.cross(across);
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix2d> principal;
    principal.computeDirect(tangents.transpose() * d.asDiagonal() * tangents /
                            d.cwiseProduct(point - distance * normal).norm());
    const Eigen::Array2d k = principal.eigenvalues();
    const Eigen::Array2d hollow = -k / (1 + k * distance);
    return {distance,  normal,   true, tangents * principal.eigenvectors().col(0),
            hollow[0], hollow[1]};
}

Probe SmoothSurface::probe(const Vec3& point) const {
    return std::visit(
        [&]<class Field>(const Field& field) -> Probe {
            if constexpr (std::is_same_v<Field, Flat>) {
                return {(point - field.point).dot(field.normal), field.normal};
            } else {
                Probe found = field.probe(frame_.toLocal(point));
                found.normal = frame_.rotation * found.normal;
                found.around = frame_.rotation * found.around;
                return found;
            }
        },
        field_);
}

double SmoothSurface::maxCurvature() const {
    return std::visit([](const auto& field) { return std::max(field.maxCurvature(), 0.0); },
                      field_);
}

} // namespace polhode
