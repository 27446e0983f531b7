#pragma once

#include "physics/geometry/polytope.h"

namespace polhode {

/// The least distance from the plane of a face to the vertex that is farthest behind it. It is
/// infinite if there are no faces.
double leastWidthOf(const Polytope& polytope);

} // namespace polhode
