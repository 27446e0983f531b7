#pragma once

#include "physics/geometry/polytope.h"
#include "physics/geometry/shape.h"

#include <vector>

namespace polhode {

/// A few convex solids that fill a prism: one, if its outline is convex. Each has the face at -y
/// first, then the face at +y, then its sides. Throws InputError as `convexPieces` does.
std::vector<Polytope> convexParts(const Prism& prism);

} // namespace polhode
