#pragma once

#include "physics/geometry/polytope.h"

#include <memory>
#include <span>

namespace polhode {

/// The smallest convex solid around the points. Each flat face is one polygon, and only true
/// corners are vertices. Throws InputError if the points are too few or lie in one plane.
Polytope convexHull(std::span<const Vec3> points);

/// The same, worked out once for equal lists of points.
std::shared_ptr<const Polytope> sharedHull(std::span<const Vec3> points);

/// A hull for a model. It keeps the 400 corners that matter most, which on a ball, the worst case,
/// leaves it within 1% of the radius. A flat model gets a thickness of a thousandth of its length.
Polytope modelHull(std::span<const Vec3> points);

} // namespace polhode
