#pragma once

#include "physics/geometry/contact/convex.h"

namespace polhode {

/// Roughly the direction in which a leaves b soonest, by the expanding polytope algorithm.
Vec3 penetrationNormal(const Solid& a, const Solid& b);

} // namespace polhode
