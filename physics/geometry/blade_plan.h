#pragma once

#include "physics/geometry/polygon.h"
#include "physics/geometry/shape.h"

namespace polhode {

/// A bladed shape as it is seen from above. Both rings run counter-clockwise from a blade's root.
struct BladePlan {
    Polygon rim;
    Polygon bore; ///< empty if there is no hole
    int blades = 1;

    /// One blade's share of the face, cut off along the radii through two roots.
    Polygon sector(int blade) const;
};

/// Where a point of the edge is, on the first blade. One with an x beyond 1 is on a later blade.
Vec2 placeOnBlade(const Bladed& shape, const Vec2& point);

/// How many corners its rim has.
std::size_t rimCornersOf(const Bladed& shape);

/// Between two of its points, the edge is a spiral whose radius changes evenly with the azimuth.
/// Equal shapes share one plan.
std::shared_ptr<const BladePlan> planOf(const Bladed& shape);

} // namespace polhode
