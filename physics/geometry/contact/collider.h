#pragma once

#include "physics/geometry/bowl_surface.h"
#include "physics/geometry/contact/transform.h"
#include "physics/geometry/polytope.h"
#include "physics/geometry/shape.h"

#include <memory>
#include <variant>
#include <vector>

namespace polhode {

/// A circle about the z axis, or a ball on it: one of `radius` and `rounding` is zero.
struct Ring {
    double z = 0;
    double radius = 0;
    double rounding = 0;
};

/// The convex hull of rings, listed upward: a sphere, capsule, cylinder, cone or top's driver.
struct Revolved {
    std::vector<Ring> rings;
};

/// The hollow of a bowl.
struct BowlFloor {
    std::shared_ptr<const BowlSurface> surface;
};

/// A piece of a body that makes contact by itself: a convex solid, or a surface of scenery.
struct Collider {
    using Geometry = std::variant<Revolved, Ellipsoid, Polytope, Plane, BowlFloor>;

    Geometry geometry;
    Transform placement; ///< in the body's frame
    Bounds bounds;       ///< in its own frame
    double halfThickness = 0;

    bool isConvex() const { return geometry.index() <= 2; }
};

Collider makeCollider(Collider::Geometry geometry, const Transform& placement = {});

/// Empty for a shape that cannot make contact.
std::vector<Collider> collidersOf(const Shape& shape);

/// The point of a convex collider that lies farthest along a unit direction, in its own frame.
Vec3 support(const Revolved& solid, const Vec3& direction);
Vec3 support(const Ellipsoid& solid, const Vec3& direction);
Vec3 support(const Polytope& solid, const Vec3& direction);

/// The largest radius of curvature on which a collider can roll (m); 0 for flat faces.
double rollingRadius(const Collider& collider);

} // namespace polhode
