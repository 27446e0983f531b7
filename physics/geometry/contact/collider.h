#pragma once

#include "physics/geometry/contact/convex.h"
#include "physics/geometry/contact/hollow.h"

#include <variant>

namespace polhode {

/// A piece of a body that makes contact by itself: a convex solid, or a piece of a surface.
struct Collider {
    using Geometry =
        std::variant<Revolved, Ellipsoid, Polytope, Plane, BowlFloor, Band, Skirt, Lip, Strip>;

    Geometry geometry;
    Transform placement; ///< in the body's frame
    Bounds bounds;       ///< in its own frame
    double size = 0;     ///< the radius of a ball about the middle of `bounds` that holds it
    double halfThickness = 0;

    /// A hollow lathe has two sets of colliders: its true surface, and its convex hull. Convex
    /// solids whose `size` is at most this (m) collide with the true surface. Larger ones, which
    /// could not enter the hollow, and non-convex surfaces collide with the hull.
    double gauge = infinity;
    /// Whether this is that convex hull.
    bool standsIn = false;

    bool isConvex() const {
        return std::holds_alternative<Revolved>(geometry) ||
               std::holds_alternative<Ellipsoid>(geometry) ||
               std::holds_alternative<Polytope>(geometry);
    }
    bool isBall() const {
        const auto* solid = std::get_if<Revolved>(&geometry);
        return solid != nullptr && solid->isBall();
    }
};

Collider makeCollider(Collider::Geometry geometry, const Transform& placement = {});

/// Whether the pair is tested at all. One must be convex, and `gauge` picks between a hollow
/// lathe's surface and its hull.
bool canMeet(const Collider& a, const Collider& b);

/// The largest radius of curvature on which a collider can roll (m); 0 for flat faces.
double rollingRadius(const Collider& collider);

} // namespace polhode
