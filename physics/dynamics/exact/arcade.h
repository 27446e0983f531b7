#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

/// What the arcade model invents for a top in place of tip friction, while its driver touches
/// something. With n the surface's normal, theta its slope and w the spin, its acceleration is
///     -(drive_load mu g cos(theta) + drive_spin mu |w|) (w / |w|) x n - drag v
/// and the first term's force, at the tip's radius, brakes the spin.
Spatial arcadeLoad(const Mover& top, const Spatial& velocity, const Island& island);

} // namespace polhode
