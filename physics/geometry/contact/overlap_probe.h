#pragma once

// Two features that face each other from behind need not overlap. They may be the far sides of
// two walls, or lie along a face on which the bodies only touch. So a point is chosen where both
// bodies would have to be, and each closed model is asked whether it is.

#include "physics/geometry/contact/placed_triangle.h"

namespace polhode {

/// One side of a contact: a vertex, an edge or a face.
struct TouchingFeature {
    const PlacedPatch* solid = nullptr; ///< null if it has no inside
    Vec3 inward = Vec3::Zero();         ///< into the middle of what is behind it; zero for a face
    Vec3 along = Vec3::Zero();          ///< the unit direction of an edge
};

TouchingFeature vertexOf(const PlacedPatch& patch, int vertex);
TouchingFeature edgeOf(const PlacedTriangle& triangle, int edge);
TouchingFeature faceOf(const PlacedPatch& patch);

/// How far a feature's middle moves sideways for each unit that it rises along `normal`.
Vec3 leanOf(const TouchingFeature& feature, const Vec3& normal);

/// Whether a gap is real. `point` is on the first feature, and `normal` pushes it from the second.
bool isRealGap(const Vec3& point, const Vec3& normal, double gap, const TouchingFeature& first,
               const TouchingFeature& second);

} // namespace polhode
