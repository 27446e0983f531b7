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

/// Two patches are neighbours if they share a node, or an edge joins them.
void findNeighbours(const SoftMesh& mesh, const std::vector<NodePair>& cuts,
                    std::vector<Patch>& patches) {
    std::vector<bool> isCut(mesh.rest.size());
    for (const auto& [a, b] : cuts) {
        isCut[a] = true;
        isCut[b] = true;
    }
    std::vector<std::vector<int>> users(mesh.rest.size());
    for (int i = 0; i < std::ssize(patches); ++i) {
        if (std::ranges::none_of(patches[i].nodes, [&](int node) { return isCut[node]; })) {
            std::ranges::for_each(patches[i].nodes, [&](int node) { users[node].push_back(i); });
        }
    }
    for (const auto& [a, b] : mesh.edges) {
        for (const int first : users[a]) {
            for (const int second : users[b]) {
                patches[first].neighbours.push_back(second);
                patches[second].neighbours.push_back(first);
            }
        }
    }
    for (Patch& patch : patches) {
        std::vector<int>& list = patch.neighbours;
        std::ranges::sort(list);
        list = {list.begin(), std::ranges::unique(list).begin()};
    }
}

} // namespace

std::vector<Patch> patchesOf(const SoftMesh& mesh, bool withTriangles,
                             const std::vector<NodePair>& cuts) {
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
    std::vector<NodePair> sides;
    for (std::size_t i = 0; withTriangles && i < mesh.triangles.size(); ++i) {
        Patch& owner = *owners[std::ranges::min(mesh.triangles[i])];
        owner.triangles.push_back(placesIn(owner, mesh.triangles[i]));
        for (std::size_t k = 0; k < 3; ++k) {
            const auto [a, b] = std::minmax(mesh.triangles[i][k], mesh.triangles[i][(k + 1) % 3]);
            sides.push_back({a, b});
        }
    }
    std::ranges::sort(sides);
    for (const NodePair& edge : mesh.edges) {
        Patch& owner = *owners[edge[0]];
        owner.edges.push_back(placesIn(owner, edge));
        if (!std::ranges::binary_search(sides, edge)) {
            owner.bareEdges.push_back(owner.edges.back());
        }
    }
    findNeighbours(mesh, cuts, patches);
    return patches;
}

} // namespace polhode
