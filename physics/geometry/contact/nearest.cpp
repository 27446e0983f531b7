#include "physics/geometry/contact/nearest.h"

#include <algorithm>

namespace polhode {
namespace {

Nearest awayFrom(const Vec3& offset, const Vec3& fallback) {
    const double distance = offset.norm();
    return {distance, distance > 0 ? Vec3(offset / distance) : fallback};
}

Nearest preferFlat(const Nearest& flat, const Nearest& corner) {
    return corner.distance < flat.distance + seamTolerance ? flat : corner;
}

/// From the nearest point of a segment, and from that of its endless line.
std::pair<Vec3, Vec3> offsetsFromSegment(const Vec3& from, const Vec3& to, const Vec3& point) {
    const Vec3 span = to - from;
    const double share = span.squaredNorm() > 0 ? (point - from).dot(span) / span.squaredNorm() : 0;
    return {point - from - std::clamp(share, 0.0, 1.0) * span, point - from - share * span};
}

Nearest nearestOnBox(const Vec3& half, const Vec3& point) {
    Eigen::Index axis = 0;
    const double height = (point.cwiseAbs() - half).maxCoeff(&axis);
    const Nearest flat{height, (point[axis] > 0 ? 1 : -1) * Vec3::Unit(axis)};
    const Vec3 offset = point - point.cwiseMax(-half).cwiseMin(half);
    return (offset.array() != 0).count() > 1 ? preferFlat(flat, awayFrom(offset, flat.normal))
                                             : flat;
}

Nearest nearestLocal(const Polytope& solid, const Vec3& point) {
    if (solid.isBox) {
        return nearestOnBox(solid.vertices.back(), point);
    }
    if (solid.faces.empty()) {
        const auto [toSegment, toLine] =
            offsetsFromSegment(solid.vertices.front(), solid.vertices.back(), point);
        return preferFlat(awayFrom(toLine, Vec3::UnitZ()), awayFrom(toSegment, Vec3::UnitZ()));
    }
    const auto height = [&](const Polytope::Face& face) {
        return face.normal.dot(point) - face.offset;
    };
    const Polytope::Face& top = *std::ranges::max_element(solid.faces, {}, height);
    Nearest flat{height(top), top.normal};
    if (flat.distance < 0) {
        return flat;
    }
    // The nearest point is in the highest face, or on an edge that the point lies beyond.
    Vec3 offset = Vec3::Constant(infinity);
    bool beyondTop = false;
    for (const Polytope::Face& face : solid.faces) {
        const Vec3* from = &solid.vertices[face.corners.back()];
        for (std::size_t i = 0; height(face) >= 0 && i < face.corners.size(); ++i) {
            const Vec3& to = solid.vertices[face.corners[i]];
            if ((to - *from).cross(point - *from).dot(face.normal) < 0) {
                beyondTop = beyondTop || &face == &top;
                const Vec3 candidate = offsetsFromSegment(*from, to, point).first;
                offset = candidate.squaredNorm() < offset.squaredNorm() ? candidate : offset;
            }
            from = &to;
        }
    }
    return beyondTop ? preferFlat(flat, awayFrom(offset, top.normal)) : flat;
}

// The distance is the greatest height of the point over any tangent line of the profile.
Nearest nearestLocal(const Revolved& solid, const Vec3& point) {
    const Vec3 outward = outwardFromAxis(point);
    const Vec2 place(point.dot(outward), point.z());
    const auto lift = [&](const Vec2& normal) -> Vec3 {
        return normal.x() * outward + normal.y() * Vec3::UnitZ();
    };
    Nearest flat{-infinity, Vec3::UnitZ()};
    Nearest corner = flat;
    bool cornerIsRound = false;
    Vec2 below(0, -1);
    for (std::size_t i = 0; i < solid.rings.size(); ++i) {
        const Ring& ring = solid.rings[i];
        const Vec2 above = i < solid.sides.size() ? solid.sides[i] : Vec2(0, 1);
        const Vec2 offset = place - Vec2(ring.radius, ring.z);
        for (const Vec2& normal : {below, above}) {
            if (const double height = normal.dot(offset) - ring.rounding; height > flat.distance) {
                flat = {height, lift(normal)};
            }
        }
        const double length = offset.norm();
        if (length > 0 && offset.y() >= below.y() * length && offset.y() <= above.y() * length &&
            offset.x() >= 0) {
            corner = {length - ring.rounding, lift(offset / length)};
            cornerIsRound = ring.rounding > 0;
        }
        below = above;
    }
    return cornerIsRound ? corner : preferFlat(flat, corner);
}

// The foot is a_i^2 p_i / (a_i^2 + t), where t is the root of sum (a_i p_i / (a_i^2 + t))^2 = 1.
// That function is convex and falls, so Newton's method rises to the root from below.
Nearest nearestLocal(const Ellipsoid& solid, const Vec3& point) {
    constexpr int maxIterations = 60;
    constexpr double tolerance = 1e-14;
    const Eigen::Array3d radii = solid.radii.array();
    const Eigen::Array3d offAxis = point.array().abs().max(1e-9 * radii);
    double t = (radii * offAxis - radii.square()).maxCoeff();
    for (int i = 0; i < maxIterations; ++i) {
        const Eigen::Array3d terms = (radii * offAxis / (radii.square() + t)).square();
        const double length = std::sqrt(terms.sum());
        if (length - 1 < tolerance) {
            break;
        }
        t += (length - 1) * terms.sum() / (terms / (radii.square() + t)).sum();
    }
    const Vec3 gradient = (point.array() < 0).select(-offAxis, offAxis) / (radii.square() + t);
    return {t * gradient.norm(), gradient.normalized()};
}

} // namespace

Nearest nearestOn(const Solid& solid, const Vec3& point) {
    const Vec3 local = solid.place.toLocal(point);
    const Nearest found = std::visit(
        [&](const auto* geometry) { return nearestLocal(*geometry, local); }, solid.geometry);
    return {found.distance, solid.place.rotation * found.normal};
}

} // namespace polhode
