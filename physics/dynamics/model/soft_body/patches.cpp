#include "physics/dynamics/model/soft_body/patches.h"

#include <algorithm>
#include <span>

namespace polhode {
namespace {

constexpr std::size_t mostNodesInPatch = 12;

void dividePatches(const SoftMesh& mesh, std::span<int> nodes, std::vector<Patch>& patches) {
    if (nodes.size() <= mostNodesInPatch) {
        patches.push_back({{nodes.begin(), nodes.end()}, static_cast<int>(nodes.size())});
        std::ranges::sort(patches.back().nodes);
        return;
    }
    Bounds all;
    for (const int node : nodes) {
        all.extend(mesh.rest[node]);
    }
    Eigen::Index axis = 0;
    all.sizes().maxCoeff(&axis);
    const auto half = std::ssize(nodes) / 2;
    std::ranges::nth_element(nodes, nodes.begin() + half, {},
                             [&](int node) { return std::pair(mesh.rest[node][axis], node); });
    dividePatches(mesh, nodes.first(half), patches);
    dividePatches(mesh, nodes.subspan(half), patches);
}

template <std::size_t Corners>
std::array<int, Corners> placesIn(Patch& patch, std::array<int, Corners> element) {
    for (int& node : element) {
        const auto place = std::ranges::find(patch.nodes, node) - patch.nodes.begin();
        if (place == std::ssize(patch.nodes)) {
            patch.nodes.push_back(node);
        }
        node = static_cast<int>(place);
    }
    return element;
}

} // namespace

std::vector<Patch> patchesOf(const SoftMesh& mesh, bool withTriangles) {
    std::vector<bool> exposed(mesh.rest.size(), !mesh.isClosed);
    for (const auto& [a, b] : mesh.edges) {
        exposed[a] = true;
        exposed[b] = true;
    }
    std::vector<int> nodes;
    for (int node = 0; node < std::ssize(exposed); ++node) {
        if (exposed[node]) {
            nodes.push_back(node);
        }
    }
    std::vector<Patch> patches;
    dividePatches(mesh, nodes, patches);
    std::vector<Patch*> owners(mesh.rest.size());
    for (Patch& patch : patches) {
        for (const int node : patch.nodes) {
            owners[node] = &patch;
        }
    }
    for (const NodePair& edge : mesh.edges) {
        Patch& owner = *owners[edge[0]];
        owner.edges.push_back(placesIn(owner, edge));
    }
    for (std::size_t i = 0; withTriangles && i < mesh.triangles.size(); ++i) {
        Patch& owner = *owners[std::ranges::min(mesh.triangles[i])];
        owner.triangles.push_back(placesIn(owner, mesh.triangles[i]));
    }
    return patches;
}

} // namespace polhode
