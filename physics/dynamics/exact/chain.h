#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

/// A long row of bodies on ball joints, which touches nothing and feels only gravity, obeys an
/// ordinary differential equation whose joint forces are a block tridiagonal system. This takes
/// such an island through a tick by the classical Runge-Kutta method. For any other it changes
/// nothing, and returns false.
bool advanceChain(Island& island, double duration);

} // namespace polhode
