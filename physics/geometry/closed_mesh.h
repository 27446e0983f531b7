#pragma once

#include "physics/core/math.h"

#include <array>
#include <span>

namespace polhode {

/// If the triangles have no border, turns each to run counter-clockwise seen from outside the
/// solid, and says so. A shell within another is a cavity.
bool windOutward(std::span<const Vec3> vertices, std::span<std::array<int, 3>> triangles);

} // namespace polhode
