#include "ui/view/gl/mesh_cache.h"

#include <algorithm>
#include <array>
#include <set>

namespace polhode::ui {
namespace {

/// Vertices this close, as a part of the mesh's size, are one corner that a crease has split.
constexpr double weldTolerance = 1e-6;

std::vector<float> vertexFloats(const TriangleMesh& mesh, double size) {
    const auto cornerOf = [&](const TriangleMesh::Vertex& vertex) {
        const Vec3 cell = (vertex.position / (weldTolerance * size)).array().round();
        return std::array{cell.x(), cell.y(), cell.z()};
    };
    std::map<std::array<double, 3>, Vec3> outward;
    for (const TriangleMesh::Vertex& vertex : mesh.vertices) {
        outward.try_emplace(cornerOf(vertex), Vec3::Zero()).first->second += vertex.normal;
    }
    std::vector<float> floats;
    for (const TriangleMesh::Vertex& vertex : mesh.vertices) {
        for (const Vec3& v : {vertex.position, vertex.normal, outward[cornerOf(vertex)]}) {
            for (const double component : v) {
                floats.push_back(static_cast<float>(component));
            }
        }
    }
    return floats;
}

/// The edges that run along u or v, which leaves out the diagonals of four-sided facets.
std::vector<std::array<std::uint32_t, 2>> wiresOf(const TriangleMesh& mesh) {
    std::set<std::array<std::uint32_t, 2>> wires;
    for (const TriangleMesh::Triangle& triangle : mesh.triangles) {
        for (std::size_t i = 0; i < 3; ++i) {
            const auto [a, b] = std::minmax(triangle[i], triangle[(i + 1) % 3]);
            const Vec2 step = mesh.vertices[a].texture - mesh.vertices[b].texture;
            if (step.x() == 0 || step.y() == 0) {
                wires.insert({a, b});
            }
        }
    }
    return {wires.begin(), wires.end()};
}

template <class Element>
void upload(QOpenGLBuffer& buffer, const std::vector<Element>& elements) {
    buffer.create();
    buffer.bind();
    buffer.allocate(elements.data(), static_cast<int>(elements.size() * sizeof(Element)));
}

} // namespace

GpuMesh& MeshCache::meshOf(const std::shared_ptr<const Figure>& figure, int segments) {
    const auto [place, isNew] = meshes_.try_emplace({figure.get(), segments});
    GpuMesh& stored = place->second;
    if (isNew) {
        const TriangleMesh mesh = figure->mesh(segments);
        const auto wires = wiresOf(mesh);
        upload(stored.vertices, vertexFloats(mesh, figure->bounds().diagonal().norm()));
        upload(stored.triangles, mesh.triangles);
        upload(stored.wires, wires);
        stored.triangleIndices = static_cast<int>(3 * mesh.triangles.size());
        stored.wireIndices = static_cast<int>(2 * wires.size());
        stored.figure = figure;
    }
    return stored;
}

void MeshCache::sweep() {
    std::erase_if(meshes_, [](const auto& entry) { return entry.second.figure.expired(); });
}

} // namespace polhode::ui
