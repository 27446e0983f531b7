#pragma once

#include "physics/geometry/contact/placed_triangle.h"

namespace polhode {

/// Adds the points where a patch's triangles are within `margin` of a collider that is no patch,
/// in its frame. Of the manifold it sets only the clearance and the axis.
void findTrianglePoints(const PlacedPatch& patch, const Collider& other, double margin,
                        Precision precision, std::vector<ContactPoint>& points, Manifold& manifold);

/// Moves a polytope that `trianglePolytope` made, in its own storage.
void moveTriangle(Polytope& polytope, const PlacedTriangle& to);

} // namespace polhode
