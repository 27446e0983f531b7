#pragma once

#include "physics/scene/scene.h"

#include <array>

namespace polhode {

/// Whether anything can come to move along x, y and z. An axis is ruled out only by a reason that
/// can be read off the scene: it is its own mirror image along it, or all of it lies on level
/// ground.
std::array<bool, 3> movingAxes(const Scene& scene);

} // namespace polhode
