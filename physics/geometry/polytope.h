#pragma once

#include "physics/core/math.h"

#include <vector>

namespace polhode {

/// A convex solid with flat faces. It may have no thickness: a triangle has two faces, and a line
/// segment has none.
struct Polytope {
    struct Face {
        Vec3 normal;              ///< unit, outward
        double offset;            ///< of its plane along the normal
        std::vector<int> corners; ///< counter-clockwise, seen from outside
    };

    std::vector<Vec3> vertices;
    std::vector<Face> faces; ///< no two lie in one plane and face the same way
    bool isBox = false;      ///< about the origin and along the axes, so signs alone pick a vertex

    /// The corners must lie in one plane, and enclose some area.
    void addFace(std::vector<int> corners);
};

Polytope boxPolytope(const Vec3& size);
Polytope trianglePolytope(const Vec3& a, const Vec3& b, const Vec3& c);

} // namespace polhode
