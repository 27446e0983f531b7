#pragma once

#include "physics/geometry/contact/convex.h"

namespace polhode {

/// The approximate direction of least penetration, from b to a, by the expanding polytope algorithm
/// (EPA).
Vec3 penetrationNormal(const Solid& a, const Solid& b);

} // namespace polhode
