#pragma once

#include "physics/geometry/contact/convex.h"
#include "physics/geometry/contact/manifold.h"

namespace polhode {

/// Fills an empty manifold with the points where any two convex solids are within `margin`. It
/// starts from the manifold's axis, if that is set, and leaves the new one there.
void collideSolids(const Solid& a, const Solid& b, double margin, Manifold& manifold);

/// The same for a ball. `sign` is 1 if it is the first of the pair, and -1 if it is the second.
void collideBall(const Vec3& centre, double radius, const Solid& other, double sign, double margin,
                 Manifold& manifold);

} // namespace polhode
