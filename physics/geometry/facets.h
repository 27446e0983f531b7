#pragma once

#include "physics/geometry/polytope.h"

#include <span>
#include <vector>

namespace polhode {

// A facet is a flat face's normal times its area. Seen along a unit vector v, the projected area of
// a closed surface is at most half the sum of |facet . v|. For a convex one it is exactly that.

/// Half of each face's facet, merged by `mergedFacets`.
std::vector<Vec3> halfFacetsOf(const Polytope& polytope);

/// Sums parallel facets. In a long list it also sums nearly parallel ones, which leaves a few
/// hundred and changes the projected area by 2% at most.
std::vector<Vec3> mergedFacets(std::span<const Vec3> facets);

} // namespace polhode
