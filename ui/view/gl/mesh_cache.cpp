#include "ui/view/gl/mesh_cache.h"

#include <algorithm>
#include <array>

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
        const Eigen::Vector2f place = vertex.texture.cast<float>();
        floats.insert(floats.end(), vertex.color.begin(), vertex.color.end());
        floats.insert(floats.end(), place.begin(), place.end());
    }
    return floats;
}

/// Each once, so that translucent wires are even.
std::vector<std::array<std::uint32_t, 2>> wiresOf(const TriangleMesh& mesh) {
    auto wires = mesh.wires;
    for (auto& wire : wires) {
        std::ranges::sort(wire);
    }
    std::ranges::sort(wires);
    wires.erase(std::ranges::unique(wires).begin(), wires.end());
    return wires;
}

template <class Element>
void upload(QOpenGLBuffer& buffer, const std::vector<Element>& elements) {
    buffer.create();
    buffer.bind();
    buffer.allocate(elements.data(), static_cast<int>(elements.size() * sizeof(Element)));
}

} // namespace

void GpuMesh::stream(const LiveVertices& live) {
    static_assert(sizeof(LiveVertex) == 14 * sizeof(float));
    vertices.setUsagePattern(QOpenGLBuffer::StreamDraw);
    upload(vertices, live.all);
}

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
