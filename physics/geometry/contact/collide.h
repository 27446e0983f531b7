#pragma once

#include "physics/geometry/contact/collider.h"
#include "physics/geometry/contact/manifold.h"

namespace polhode {

/// A convex collider, whose own frame is at `place`.
Solid solidOf(const Collider& collider, const Transform& place);

/// Finds the points where two colliders are within `margin` of each other. The transforms are
/// their bodies'. The manifold's axis must be zero, or what the last call for this pair left.
void collide(const Collider& a, const Transform& bodyA, const Collider& b, const Transform& bodyB,
             double margin, Manifold& manifold, Precision precision = Precision::Exact);

} // namespace polhode
