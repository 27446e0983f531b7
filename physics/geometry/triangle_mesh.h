#pragma once

#include "physics/core/math.h"

#include <array>
#include <cstdint>
#include <vector>

namespace polhode {

/// A surface for drawing. Triangles run counter-clockwise seen from outside, and a crease has a
/// vertex for each side.
struct TriangleMesh {
    struct Vertex {
        Vec3 position;
        Vec3 normal; ///< unit
        Vec2 texture;
    };
    using Triangle = std::array<std::uint32_t, 3>;

    std::vector<Vertex> vertices;
    std::vector<Triangle> triangles;

    void append(const TriangleMesh& other, const Pose& pose = {});
    /// Stretches along the axes, by positive factors.
    void scale(const Vec3& factors);
};

} // namespace polhode
