// A flat tip of radius a that gives is a punch on an elastic half-space. Tilted by t under a load
// N, it has its centre of pressure at
//     e = 4/3 E* a^3 t / N
// until its far side lifts at e = a / 3. From there a - e falls as 1 / sqrt(t). A soft tip is the
// rigid crown that touches the floor at that same e.
#pragma once

#include "physics/geometry/contact/convex.h"
#include "physics/scene/top/top.h"

namespace polhode {

struct TipModel {
    std::vector<Ring> rings; ///< upward
    double patchRadius = 0;
};

/// As it is under the top's own weight in this gravity (m/s^2).
TipModel tipOf(const Top& top, double gravity);

} // namespace polhode
