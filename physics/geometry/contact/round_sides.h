#pragma once

#include "physics/geometry/contact/convex.h"
#include "physics/geometry/contact/gjk.h"

#include <optional>

namespace polhode {

/// The separation of two solids of revolution whose nearest points are on a rim and a straight
/// side, on two rims, or on the sides of two cylinders, as with tops that rub. GJK needs dozens of
/// steps there. Nothing if they are elsewhere, or are not near the direction `guess`.
///
/// It is exact, and takes cones too. `separationOfZonoids` serves only `Precision::Rough`.
std::optional<Separation> separationOfRoundSides(const Solid& a, const Solid& b, const Vec3& guess);

} // namespace polhode
