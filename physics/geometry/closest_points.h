#pragma once

#include "physics/core/math.h"

#include <algorithm>
#include <optional>

namespace polhode {

/// The closest point to `point` on a segment, as a fraction from 0 at `from` to 1 at `to`.
inline double closestFractionOnSegment(const Vec3& from, const Vec3& to, const Vec3& point) {
    const Vec3 span = to - from;
    const double squared = span.squaredNorm();
    return squared > 0 ? std::clamp((point - from).dot(span) / squared, 0.0, 1.0) : 0;
}

/// The barycentric coordinates of a point's projection onto a triangle's plane, if that lies inside
/// the triangle.
inline std::optional<Vec3> barycentricOfProjection(const Vec3& a, const Vec3& b, const Vec3& c,
                                                   const Vec3& point) {
    const Vec3 area = (b - a).cross(c - a);
    const double second = (point - a).cross(c - a).dot(area) / area.squaredNorm();
    const double third = (b - a).cross(point - a).dot(area) / area.squaredNorm();
    if (second >= 0 && third >= 0 && second + third <= 1) {
        return Vec3(1 - second - third, second, third);
    }
    return std::nullopt;
}

} // namespace polhode
