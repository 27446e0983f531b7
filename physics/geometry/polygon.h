#pragma once

#include "physics/core/math.h"

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace polhode {

/// Corners in order. The last is joined to the first.
using Polygon = std::vector<Vec2>;

/// Positive if the corners run counter-clockwise.
double signedArea(std::span<const Vec2> polygon);

/// The same outline counter-clockwise, without repeated points or points along a straight side.
Polygon tidyPolygon(std::span<const Vec2> outline);

/// The smallest convex polygon around the points, counter-clockwise.
Polygon convexOutline(Polygon points);

/// Throws InputError if the outline crosses itself or encloses nothing. It may touch itself.
void checkOutline(std::span<const Vec2> outline);

/// Triangles that tile a counter-clockwise outline, as indices of its corners. Every corner is
/// used, so their sides match those of anything else that is built on the outline.
std::vector<std::array<std::size_t, 3>> triangulate(std::span<const Vec2> outline);

/// A few tidy convex polygons that tile an outline, worked out once for equal outlines. Throws
/// InputError as `checkOutline` does.
std::shared_ptr<const std::vector<Polygon>> convexPieces(std::span<const Vec2> outline);

} // namespace polhode
