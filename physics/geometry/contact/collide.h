#pragma once

#include "physics/geometry/contact/collider.h"
#include "physics/geometry/contact/manifold.h"

namespace polhode {

/// Most colliders lie along their body's axes, and most scenery along the world's.
inline bool isTurned(const Transform& place) {
    const Mat3& r = place.rotation;
    return r.trace() != 3 || r(0, 1) != 0 || r(0, 2) != 0 || r(1, 2) != 0;
}

/// Where a collider is, if its body is at `body`.
inline Transform frameOf(const Collider& collider, const Transform& body) {
    const Transform& own = collider.placement;
    return isTurned(own) ? body * own : Transform{body.rotation, body.toWorld(own.position)};
}

/// A convex collider, or the solid that a skirt lies on, whose own frame is at `place`.
Solid solidOf(const Collider& collider, const Transform& place);

/// The most that any point of a convex collider has of x . direction, in its body's frame. For any
/// other collider it is infinite.
double reachAlong(const Collider& collider, const Vec3& direction);

/// Fills an empty manifold with the points where a solid is within `margin` of any collider but a
/// model's patch. The solid, the points and the manifold's axis are in the collider's frame.
void collideSolidWith(const Solid& solid, const Collider& collider, double margin,
                      Manifold& manifold);

/// Finds the points where two colliders are within `margin` of each other. The transforms are
/// their bodies'. The manifold's axis must be zero, or what the last call for this pair left.
void collide(const Collider& a, const Transform& bodyA, const Collider& b, const Transform& bodyB,
             double margin, Manifold& manifold, Precision precision = Precision::Exact);

} // namespace polhode
