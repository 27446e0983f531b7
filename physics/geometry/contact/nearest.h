#pragma once

#include "physics/geometry/contact/convex.h"

namespace polhode {

struct Nearest {
    double distance; ///< negative inside
    Vec3 normal;     ///< out of the solid
};

/// The exact signed distance from a solid's surface to a point. If the nearest feature is an edge,
/// but its face's plane is as near to within `seamTolerance`, the face's distance and normal are
/// returned.
Nearest nearestOn(const Solid& solid, const Vec3& point);

} // namespace polhode
