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
        Vec3 normal;                                     ///< unit
        Vec2 texture;                                    ///< v runs up the picture
        Eigen::Vector3f color = Eigen::Vector3f::Ones(); ///< sRGB
        bool operator==(const Vertex&) const = default;
    };
    using Triangle = std::array<std::uint32_t, 3>;

    std::vector<Vertex> vertices;
    std::vector<Triangle> triangles;
    std::vector<std::array<std::uint32_t, 2>> wires; ///< the edges that a wireframe shows

    void append(const TriangleMesh& other, const Pose& pose = {});
    /// Stretches along the axes, by positive factors.
    void scale(const Vec3& factors);
    Bounds bounds() const;

    /// Adds every triangle's edges to the wires.
    void wireTriangles();
    /// Gives normals from the triangles: smooth over gentle edges, and creased at sharp ones.
    /// The vertices are numbered anew.
    void findNormals();
    /// Lays a picture on each side of a cube around the mesh.
    void projectTexture();
};

} // namespace polhode
