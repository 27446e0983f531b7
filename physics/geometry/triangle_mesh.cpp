#include "physics/geometry/triangle_mesh.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace polhode {
namespace {

/// Facets that meet at under 35 degrees stand for one curved surface.
constexpr double smoothCosine = 0.82;

} // namespace

void TriangleMesh::append(const TriangleMesh& other, const Pose& pose) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (const Vertex& vertex : other.vertices) {
        vertices.push_back({pose.toWorld(vertex.position), pose.orientation * vertex.normal,
                            vertex.texture, vertex.color});
    }
    for (const auto& [a, b, c] : other.triangles) {
        triangles.push_back({first + a, first + b, first + c});
    }
    for (const auto& [a, b] : other.wires) {
        wires.push_back({first + a, first + b});
    }
}

void TriangleMesh::scale(const Vec3& factors) {
    for (Vertex& vertex : vertices) {
        vertex.position = vertex.position.cwiseProduct(factors);
        vertex.normal = vertex.normal.cwiseQuotient(factors).normalized();
    }
}

Bounds TriangleMesh::bounds() const {
    Bounds box;
    for (const Vertex& vertex : vertices) {
        box.extend(vertex.position);
    }
    return box;
}

void TriangleMesh::wireTriangles() {
    for (const auto& [a, b, c] : triangles) {
        wires.insert(wires.end(), {{a, b}, {b, c}, {c, a}});
    }
}

void TriangleMesh::findNormals() {
    // Corner i of the mesh is corner i % 3 of triangle i / 3.
    const std::vector<Vertex> old = std::exchange(vertices, {});
    const std::vector<Triangle> given = triangles;
    const auto vertexAt = [&](std::size_t i) -> const Vertex& { return old[given[i / 3][i % 3]]; };
    std::vector<Vec3> areas;
    std::vector<Vec3> normals;
    for (const auto& [a, b, c] : given) {
        areas.push_back(
            (old[b].position - old[a].position).cross(old[c].position - old[a].position));
        normals.push_back(areas.back().normalized());
    }
    std::vector<std::size_t> corners(3 * given.size());
    std::iota(corners.begin(), corners.end(), 0);
    std::ranges::sort(corners, [&](std::size_t i, std::size_t j) {
        return std::ranges::lexicographical_compare(vertexAt(i).position, vertexAt(j).position);
    });
    for (auto first = corners.begin(); first != corners.end();) {
        const auto last = std::find_if(first + 1, corners.end(), [&](std::size_t i) {
            return vertexAt(i).position != vertexAt(*first).position;
        });
        const auto ownStart = std::ssize(vertices);
        for (const std::size_t i : std::span(first, last)) {
            Vec3 sum = Vec3::Zero();
            for (const std::size_t j : std::span(first, last)) {
                if (normals[i / 3].dot(normals[j / 3]) > smoothCosine) {
                    sum += areas[j / 3];
                }
            }
            Vertex vertex = vertexAt(i);
            vertex.normal = sum.norm() > 0 ? sum.normalized() : Vec3::UnitZ();
            const auto same = std::find(vertices.begin() + ownStart, vertices.end(), vertex);
            triangles[i / 3][i % 3] = static_cast<std::uint32_t>(same - vertices.begin());
            if (same == vertices.end()) {
                vertices.push_back(vertex);
            }
        }
        first = last;
    }
}

void TriangleMesh::projectTexture() {
    const Bounds box = bounds();
    const double size = box.sizes().maxCoeff();
    for (Vertex& vertex : vertices) {
        Eigen::Index axis = 0;
        vertex.normal.cwiseAbs().maxCoeff(&axis);
        const Vec3 up = axis == 2 ? Vec3::UnitY() : Vec3::UnitZ();
        const Vec3 right = std::copysign(1.0, vertex.normal[axis]) * up.cross(Vec3::Unit(axis));
        const Vec3 place = (vertex.position - box.center()) / size;
        vertex.texture = {0.5 + place.dot(right), 0.5 + place.dot(up)};
    }
}

} // namespace polhode
