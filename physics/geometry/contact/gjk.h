#pragma once

#include "physics/geometry/contact/convex.h"

#include <optional>

namespace polhode {

/// How two solids lie apart, or in each other.
struct Separation {
    Vec3 normal; ///< from b to a
    double gap;  ///< along the normal
    Vec3 point;  ///< midway between their nearest points
};

/// The nearest points of b and of a moved by `shift`, by Gilbert, Johnson and Keerthi's method,
/// starting from the direction `guess`. The gap and point are for a where it really is. Nothing if
/// they meet. It may stop early, with a gap that is a lower bound, once that is over `enough`.
std::optional<Separation> nearestPoints(const Solid& a, const Solid& b, const Vec3& shift,
                                        const Vec3& guess, double enough);

} // namespace polhode
