#pragma once

#include "physics/geometry/contact/manifold.h"

#include <vector>

namespace polhode {

/// Manifold reduction in linear time, for the thousands of points that a fine model can have within
/// the margin. It fills an empty manifold with the outline of the points that touch, and then with
/// those that will touch next. `across` and `along` span the tangent plane. They should be fixed in
/// one body, so that the choice stays the same as it moves.
void choosePoints(std::vector<ContactPoint>& points, const Vec3& across, const Vec3& along,
                  Manifold& manifold);

} // namespace polhode
