#pragma once

#include "physics/geometry/shape.h"

#include <iosfwd>

namespace polhode {

/// Writes a binary STL as a slicer expects it: in millimetres, and standing on z = 0.
void writeStl(const Shape& shape, std::ostream& out);

} // namespace polhode
