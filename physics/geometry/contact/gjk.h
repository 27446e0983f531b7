#pragma once

#include "physics/geometry/contact/convex.h"

#include <optional>

namespace polhode {

/// The signed distance between two solids.
struct Separation {
    Vec3 normal; ///< from b to a
    double gap;  ///< along the normal
    Vec3 point;  ///< midway between their nearest points
};

/// GJK: the closest points of b and of a translated by `shift`, starting from the direction
/// `guess`. The gap and the point are reported for a without the shift. Returns nothing if the
/// shifted solids intersect. Once the gap is known to exceed `enough`, it may stop early and report
/// a lower bound.
std::optional<Separation> nearestPoints(const Solid& a, const Solid& b, const Vec3& shift,
                                        const Vec3& guess, double enough);

} // namespace polhode
