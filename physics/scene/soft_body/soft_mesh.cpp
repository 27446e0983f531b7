#include "physics/scene/soft_body/soft_mesh.h"

#include "physics/core/random.h"
#include "physics/core/variants.h"
#include "physics/scene/soft_body/soft_grid.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

constexpr double hubMassShare = 0.1;

/// How far (m) a cloth's nodes may start from its plane. This breaks the symmetry, so that a flag
/// can begin to flutter.
constexpr double clothRoughness = 1e-4;
/// The same for one that resists bending, in which that would store energy.
constexpr double stiffClothRoughness = 1e-7;

NodePair ordered(int a, int b) {
    return {std::min(a, b), std::max(a, b)};
}

void sortAndMerge(std::vector<NodePair>& pairs) {
    std::ranges::sort(pairs);
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
}

/// The rim runs counter-clockwise from +x, with x to the right and z up.
std::vector<Vec3> restOf(const SoftForm& form) {
    const auto* ring = std::get_if<SoftRing>(&form);
    if (ring == nullptr) {
        return SoftGrid(form).nodes();
    }
    std::vector<Vec3> nodes(ring->nodes + 1, Vec3::Zero());
    for (int i = 0; i < ring->nodes; ++i) {
        const double angle = 2 * pi * i / ring->nodes;
        nodes[i] = ring->radius * Vec3(math::cos(angle), 0, math::sin(angle));
    }
    return nodes;
}

void addRing(const SoftBody& body, int count, SoftMesh& mesh) {
    const int hub = count;
    mesh.masses.assign(count, (1 - hubMassShare) * body.mass / count);
    mesh.masses.push_back(hubMassShare * body.mass);
    for (int i = 0; i < count; ++i) {
        const int next = (i + 1) % count;
        const auto [a, b] = ordered(i, next);
        mesh.springs.push_back({a, b, 0, body.stiffness * count / square(2 * pi)});
        mesh.springs.push_back({i, hub, 0, body.stiffness / count});
        mesh.triangles.push_back({hub, i, next});
        mesh.edges.push_back({a, b});
    }
    mesh.damperTime = 2 * body.dampingRatio / std::sqrt(body.stiffness / body.mass);
}

void cut(const std::vector<NodePair>& given, SoftMesh& mesh) {
    std::vector<NodePair> cuts(given.size());
    std::ranges::transform(given, cuts.begin(),
                           [](const NodePair& pair) { return ordered(pair[0], pair[1]); });
    sortAndMerge(cuts);
    const auto isCut = [&](int a, int b) {
        return std::ranges::binary_search(cuts, ordered(a, b));
    };
    std::erase_if(mesh.springs, [&](const SoftSpring& s) { return isCut(s.a, s.b); });
    std::erase_if(mesh.edges, [&](const NodePair& e) { return isCut(e[0], e[1]); });
    const auto holes = std::erase_if(mesh.triangles, [&](const NodeTriple& t) {
        return isCut(t[0], t[1]) || isCut(t[1], t[2]) || isCut(t[2], t[0]);
    });
    mesh.isClosed = mesh.isClosed && holes == 0;
}

bool isPinnedBy(PinPattern pattern, const Vec3& node, const Bounds& all, bool isRing) {
    const double rounding = 1e-9 * all.sizes().maxCoeff();
    const auto atLow = (node - all.min()).array() <= rounding;
    const auto atHigh = (all.max() - node).array() <= rounding;
    const auto ends = ((atLow || atHigh) && all.sizes().array() > rounding).count();
    const auto dimensions = (all.sizes().array() > rounding).count();
    switch (pattern) {
    case PinPattern::Top:
        return atHigh.z();
    case PinPattern::Left:
        return atLow.x();
    case PinPattern::Corners:
        return isRing ? ends > 0 : ends == dimensions;
    case PinPattern::Edges:
        return isRing ? node.norm() > rounding : ends > 0 && ends >= dimensions - 1;
    case PinPattern::All:
        return true;
    case PinPattern::None:
        break;
    }
    return false;
}

} // namespace

std::size_t nodeCount(const SoftForm& form) {
    const auto size = [](int count) { return static_cast<std::size_t>(std::max(count, 0)); };
    return std::visit(Overloaded{
                          [&](const Cloth& c) { return size(c.nodes[0]) * size(c.nodes[1]); },
                          [&](const SoftRing& r) { return size(r.nodes) + 1; },
                          [&](const Lattice& l) {
                              return size(l.nodes[0]) * size(l.nodes[1]) * size(l.nodes[2]);
                          },
                      },
                      form);
}

SoftMesh meshOf(const SoftBody& body) {
    SoftMesh mesh{.rest = restOf(body.form), .pins = pinnedNodes(body)};
    if (const auto* ring = std::get_if<SoftRing>(&body.form)) {
        addRing(body, ring->nodes, mesh);
    } else {
        SoftGrid(body.form).fill(body, mesh);
    }
    for (SoftSpring& spring : mesh.springs) {
        spring.restLength = (mesh.rest[spring.b] - mesh.rest[spring.a]).norm();
    }
    std::ranges::sort(mesh.springs, {},
                      [](const SoftSpring& s) { return std::pair(s.b - s.a, s.a); });
    sortAndMerge(mesh.edges);
    cut(body.cuts, mesh);
    return mesh;
}

std::vector<int> pinnedNodes(const SoftBody& body) {
    if (const auto* listed = std::get_if<std::vector<int>>(&body.pinned)) {
        std::vector<int> pins = *listed;
        std::ranges::sort(pins);
        pins.erase(std::ranges::unique(pins).begin(), pins.end());
        return pins;
    }
    const std::vector<Vec3> rest = restOf(body.form);
    Bounds all;
    for (const Vec3& node : rest) {
        all.extend(node);
    }
    std::vector<int> pins;
    for (int i = 0; i < std::ssize(rest); ++i) {
        if (isPinnedBy(std::get<PinPattern>(body.pinned), rest[i], all,
                       std::holds_alternative<SoftRing>(body.form))) {
            pins.push_back(i);
        }
    }
    return pins;
}

std::vector<Vec3> startingPositions(const SoftBody& body, std::int64_t seed) {
    std::vector<Vec3> nodes = body.nodePositions.empty() ? restOf(body.form) : body.nodePositions;
    if (const auto* cloth = std::get_if<Cloth>(&body.form);
        cloth != nullptr && body.nodePositions.empty()) {
        const double roughness = cloth->bendingStiffness > 0 ? stiffClothRoughness : clothRoughness;
        Random random{seed};
        for (Vec3& node : nodes) {
            node.y() = roughness * (2 * random.uniform() - 1);
        }
        for (const int pin : pinnedNodes(body)) {
            nodes[pin].y() = 0;
        }
    }
    for (Vec3& node : nodes) {
        node = body.pose.toWorld(node);
    }
    return nodes;
}

} // namespace polhode
