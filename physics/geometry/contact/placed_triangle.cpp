#include "physics/geometry/contact/placed_triangle.h"

namespace polhode {
namespace {

/// Edges that meet at a smaller sine have no definite normal, and their ends stand for them.
constexpr double leastEdgeSine = 1e-3;
/// A line that turns up by less than this (rad) is straight, but for the rounding of a model file.
constexpr double leastHollowTurn = 1e-4;

} // namespace

std::uint32_t PlacedTriangle::edgeId(int edge) const {
    const auto [low, high] = std::minmax(own->corners[edge], own->corners[(edge + 1) % 3]);
    return scatteredFeature(low, high) >> 2U;
}

bool PlacedTriangle::isHollow(int edge, const Vec3& outward) const {
    return own->neighbours[edge] >= 0 && mesh().triangle(own->neighbours[edge]).face != own->face &&
           outward.dot(patch->pointAt(mesh().vertexAcross(*own, edge)) - corners[edge]) > 0;
}

bool PlacedTriangle::isUnder(const Vec3& point, const Vec3& outward, double ahead) const {
    for (int edge = 0; edge < 3; ++edge) {
        const double inside = span(edge).cross(point - corners[edge]).dot(normal);
        const auto isBeyond = [&](double distance) {
            return inside < 0 && square(inside) > square(distance) * span(edge).squaredNorm();
        };
        if (isBeyond(seamTolerance) && (isBeyond(extension(ahead)) || !isHollow(edge, outward))) {
            return false;
        }
    }
    return true;
}

bool PlacedTriangle::isUnder(int edge, double share, const Vec3& way, const Vec3& outward,
                             double ahead) const {
    if (share >= 0 && share <= 1) {
        return true;
    }
    const Vec3 past = (share - std::clamp(share, 0.0, 1.0)) * span(edge);
    if (past.squaredNorm() <= square(seamTolerance)) {
        return true;
    }
    if (!isNear(edge, share, ahead)) {
        return false;
    }
    // The other edge must cross one that rises from this end.
    const int end = own->corners[share < 0 ? edge : (edge + 1) % 3];
    const Vec3 up = local(outward);
    const Vec3 across = local(way).cross(up);
    const double reach = across.dot(local(past)) / patch->scale;
    return std::ranges::any_of(mesh().trianglesAt(end), [&](int t) {
        return std::ranges::any_of(mesh().triangle(t).corners, [&](int corner) {
            const Vec3 next = mesh().vertex(corner) - mesh().vertex(end);
            return next.dot(across) / reach >= 1 && next.dot(up) > leastHollowTurn * next.norm();
        });
    });
}

std::optional<Vec2> PlacedTriangle::crossing(int edge, const Vec3& from, const Vec3& way) const {
    if (own->slack[edge] == 0) {
        return std::nullopt;
    }
    const Vec3 across = span(edge).cross(way);
    const double squared = across.squaredNorm();
    if (squared <= square(leastEdgeSine) * span(edge).squaredNorm() * way.squaredNorm()) {
        return std::nullopt;
    }
    const Vec3 lever = across.cross(from - corners[edge]) / squared;
    return Vec2(lever.dot(way), lever.dot(span(edge)));
}

} // namespace polhode
