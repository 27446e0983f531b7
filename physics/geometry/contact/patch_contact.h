#pragma once

#include "physics/geometry/contact/collider.h"

#include <functional>

namespace polhode {

/// Fills an empty manifold with the points where a model's patch, at `place` in the other
/// collider's frame, is within `margin` of it. The manifold gets an axis only if the patch is flat
/// and lies flat on the other.
void collidePatch(const Collider& patch, const Transform& place, const Collider& other,
                  double margin, Precision precision, Manifold& manifold);

Vec3 anyPointOf(const MeshPatch& patch);

/// Calls `visit(part, number)` with each triangle of a model's patch that reaches into a box in the
/// body's frame, as a convex collider. Any other collider is its own only part.
void forEachPartNear(const Collider& collider, const Bounds& box,
                     const std::function<void(const Collider&, int)>& visit);

} // namespace polhode
