#pragma once

#include "physics/geometry/contact/placed_triangle.h"

namespace polhode {

/// Whether it is a segment or a lip: a line with no thickness.
bool isWire(const Collider& collider);

/// Adds the points where a model's triangle, placed in a wire's frame, is within `margin` of it.
void findWirePoints(const PlacedTriangle& triangle, const Collider& wire, double margin,
                    std::vector<ContactPoint>& points);

} // namespace polhode
