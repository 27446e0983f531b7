#pragma once

#include "physics/geometry/contact/convex.h"

namespace polhode {

struct Nearest {
    double distance; ///< negative inside
    Vec3 normal;     ///< out of the solid
};

/// From a solid's surface to a point, exactly. Where an edge is within the seam tolerance of being
/// as near as its face, the face answers.
Nearest nearestOn(const Solid& solid, const Vec3& point);

} // namespace polhode
