#pragma once

#include "physics/geometry/contact/gjk.h"

namespace polhode {

/// The nearest points of two boxes, cylinders or capsules, to 1e-5 of their size. From a `guess` at
/// the normal it takes a few steps, where GJK takes a dozen or more.
///
/// Solids that overlap get the way out that is nearest to the guess, which is the shortest only if
/// the overlap is shallow. It is absent for other solids, where a cylinder's end or parallel edges
/// decide the normal, and for an overlap deeper than `trustedDepth`.
std::optional<Separation> separationOfZonoids(const Solid& a, const Solid& b, const Vec3& guess,
                                              double trustedDepth);

} // namespace polhode
