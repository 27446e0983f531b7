#pragma once

#include "physics/geometry/contact/placed_patch.h"

namespace polhode {

/// Adds the points where two patches are within `margin`, some more than once. The second must be
/// at the frame's origin. Returns a lower bound on the gap between them.
double findPatchPairPoints(const PlacedPatch& a, const PlacedPatch& b, double margin,
                           std::vector<ContactPoint>& points);

} // namespace polhode
