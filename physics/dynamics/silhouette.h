#pragma once

#include "physics/geometry/shape.h"
#include "physics/scene/top.h"

#include <vector>

namespace polhode {

/// How much of a body the air meets.
struct Silhouette {
    Vec3 round = Vec3::Zero(); ///< an ellipsoid's outlines, seen along x, y and z
    double side = 0;           ///< the outline of round sides, seen across z
    std::vector<Vec3> facets;  ///< flat faces, as normal times area; one of each opposite pair
    double reach = 0;          ///< from the z axis

    /// The area of the outline seen along `velocity`, in the body's frame, times its length.
    double sweptVolumeRate(const Vec3& velocity) const;
};

Silhouette silhouetteOf(const Shape& shape);
Silhouette silhouetteOf(const Top& top);

} // namespace polhode
