#pragma once

#include "physics/geometry/contact/transform.h"
#include "physics/geometry/polytope.h"
#include "physics/geometry/shape.h"

#include <variant>
#include <vector>

namespace polhode {

/// Neighbouring surfaces that are flush to within this (m) count as one, so a sliding body makes no
/// ghost contact with the internal edge (the "seam") between them. It is twice `allowedOverlap`.
inline constexpr double seamTolerance = 2e-6;

/// A circle about the z axis, or a ball on it: one of `radius` and `rounding` is zero.
struct Ring {
    double z = 0;
    double radius = 0;
    double rounding = 0;
};

/// The convex hull of rings, listed upward: a sphere, capsule, cylinder, cone or top's driver.
struct Revolved {
    explicit Revolved(std::vector<Ring> upward);

    std::vector<Ring> rings;
    std::vector<Vec2> sides; ///< the (r, z) normal of the side above each ring but the last

    bool isBall() const { return rings.size() == 1 && rings[0].radius == 0; }
};

/// The point that lies farthest along a unit direction, in the solid's own frame.
Vec3 support(const Revolved& solid, const Vec3& direction);
Vec3 support(const Ellipsoid& solid, const Vec3& direction);
Vec3 support(const Polytope& solid, const Vec3& direction);

/// The same for one ring alone.
Vec3 support(const Ring& ring, const Vec3& direction);

/// The unit vector from the z axis towards a point; x, for a point on the axis.
inline Vec3 outwardFromAxis(const Vec3& point) {
    const double r = point.head<2>().norm();
    return r > 0 ? Vec3(point.x() / r, point.y() / r, 0) : Vec3::UnitX();
}

/// How closely the nearest points of curved solids are sought: to rounding, or to about a
/// thousandth of their size.
enum class Precision { Exact, Rough };

/// A convex solid, placed in the frame where a contact is worked out.
struct Solid {
    std::variant<const Revolved*, const Ellipsoid*, const Polytope*> geometry;
    Transform place;
    Vec3 centre;
    double size; ///< the radius of a ball about `centre` that holds it
    Precision precision = Precision::Exact;
    /// Beyond this overlap (m), its normal is always sought afresh, and not from a guess.
    double trustedDepth = infinity;

    /// Its geometry if that is of this kind, or else null.
    template <class Geometry>
    const Geometry* as() const {
        const auto* const* held = std::get_if<const Geometry*>(&geometry);
        return held != nullptr ? *held : nullptr;
    }

    Vec3 farthest(const Vec3& direction) const {
        const Vec3 local = place.directionToLocal(direction);
        return place.toWorld(
            std::visit([&](const auto* solid) { return support(*solid, local); }, geometry));
    }
};

/// The gap between two solids along a unit `normal` that points from b to a.
inline double gapAlong(const Solid& a, const Solid& b, const Vec3& normal) {
    return normal.dot(a.farthest(-normal) - b.farthest(normal));
}

} // namespace polhode
