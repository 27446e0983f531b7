#pragma once

#include "physics/geometry/polytope.h"

#include <span>
#include <vector>

namespace polhode {

// A facet is a flat face's normal times its area. Seen along a unit v, a closed surface shows at
// most half the sum of |facet . v|, and a convex one just that.

/// Half of each face, merged as below.
std::vector<Vec3> halfFacetsOf(const Polytope& polytope);

/// Adds up those that are parallel. Of very many it adds up those that nearly are, which leaves a
/// few hundred and changes the sum by 2% at most.
std::vector<Vec3> mergedFacets(std::span<const Vec3> facets);

} // namespace polhode
