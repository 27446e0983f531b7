#pragma once

#include "physics/geometry/contact/convex.h"
#include "physics/geometry/contact/gjk.h"

#include <optional>

namespace polhode {

/// The separation of two polytopes whose nearest points are on two edges that cross. Nothing if
/// they are elsewhere, or if those are not the edges that lie farthest along `guess`.
std::optional<Separation> separationOfEdges(const Solid& a, const Solid& b, const Vec3& guess);

} // namespace polhode
