#include "physics/geometry/triangle_mesh.h"

namespace polhode {

void TriangleMesh::append(const TriangleMesh& other, const Pose& pose) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (const Vertex& vertex : other.vertices) {
        vertices.push_back(
            {pose.toWorld(vertex.position), pose.orientation * vertex.normal, vertex.texture});
    }
    for (const auto& [a, b, c] : other.triangles) {
        triangles.push_back({first + a, first + b, first + c});
    }
}

void TriangleMesh::scale(const Vec3& factors) {
    for (Vertex& vertex : vertices) {
        vertex.position = vertex.position.cwiseProduct(factors);
        vertex.normal = vertex.normal.cwiseQuotient(factors).normalized();
    }
}

} // namespace polhode
