#include "physics/dynamics/model/envelope.h"

#include "physics/geometry/contact/contact_mesh.h"

#include <algorithm>

namespace polhode {
namespace {

/// Points whose convex hull holds the piece.
std::vector<Vec3> pointsAround(const Collider& piece) {
    std::vector<Vec3> points;
    if (const auto* patch = std::get_if<MeshPatch>(&piece.geometry)) {
        for (const int vertex : patch->mesh->patch(patch->number).vertices) {
            points.emplace_back(patch->scale * patch->mesh->vertex(vertex));
        }
    } else if (const auto* polytope = std::get_if<Polytope>(&piece.geometry)) {
        points = polytope->vertices;
    } else {
        for (int corner = 0; corner < 1 << 3; ++corner) {
            points.push_back(piece.bounds.corner(static_cast<Bounds::CornerType>(corner)));
        }
    }
    std::ranges::for_each(points, [&](Vec3& point) { point = piece.placement.toWorld(point); });
    return points;
}

double angleFrom(const Vec2& first, const Vec2& second) {
    return std::abs(
        math::atan2(first.x() * second.y() - first.y() * second.x(), first.dot(second)));
}

} // namespace

double Sector::reach(const Vec3& direction, double turn) const {
    const Vec2 across = direction.head<2>();
    const double aside = std::clamp(angleFrom(middle, across) - halfAngle - turn, 0.0, pi / 2);
    return radius * across.norm() * math::cos(aside) +
           std::max(low * direction.z(), high * direction.z());
}

Sector sectorOf(const Collider& piece, const Vec2& axis, double greatestRadius) {
    const std::vector<Vec3> points = pointsAround(piece);
    Sector sector;
    Vec2 sum = Vec2::Zero();
    for (const Vec3& point : points) {
        const Vec2 spoke = point.head<2>() - axis;
        sum += spoke;
        sector.radius = std::clamp(spoke.norm(), sector.radius, greatestRadius);
        sector.low = std::min(sector.low, point.z());
        sector.high = std::max(sector.high, point.z());
    }
    double widest = sum.isZero(0) ? pi : 0;
    for (const Vec3& point : points) {
        widest = std::max(widest, angleFrom(sum, point.head<2>() - axis));
    }
    // Points that span more than half a turn have the axis between them.
    if (widest < pi / 2) {
        sector.middle = sum.normalized();
        sector.halfAngle = widest;
    }
    return sector;
}

} // namespace polhode
