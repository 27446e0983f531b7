#pragma once

#include "physics/geometry/polytope.h"

#include <memory>
#include <span>

namespace polhode {

/// The smallest convex solid around the points. Each flat face is one polygon, and only true
/// corners are vertices. Throws InputError if the points are too few or lie in one plane.
/// It is worked out once for equal lists of points.
std::shared_ptr<const Polytope> sharedHull(std::span<const Vec3> points);

/// A hull for a model. It keeps the corners that matter most: with 400 a ball, the worst case, is
/// within 2% of its radius. A flat model gets a thickness of a thousandth of its length.
Polytope modelHull(std::span<const Vec3> points, std::size_t mostCorners = 400);

} // namespace polhode
