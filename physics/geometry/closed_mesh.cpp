#include "physics/geometry/closed_mesh.h"

#include "physics/core/disjoint_sets.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

namespace polhode {
namespace {

using CornerTriple = std::array<int, 3>;

/// So many of a shell's triangles are tried, to tell whether it lies within another.
constexpr std::size_t nestingSamples = 16;

struct EdgeUse {
    std::pair<int, int> ends; ///< the lower number first
    int triangle;
    int sense; ///< 1 if the triangle runs from the lower to the higher, else -1
};

/// Calls `visit` with all the uses of each edge.
template <class Visitor>
void forEachMeshEdge(std::span<const CornerTriple> triangles, Visitor visit) {
    std::vector<EdgeUse> uses;
    uses.reserve(3 * triangles.size());
    for (int t = 0; t < std::ssize(triangles); ++t) {
        for (int k = 0; k < 3; ++k) {
            const int from = triangles[t][k];
            const int to = triangles[t][(k + 1) % 3];
            uses.push_back({std::minmax(from, to), t, from < to ? 1 : -1});
        }
    }
    std::ranges::sort(uses, {}, &EdgeUse::ends);
    for (auto first = uses.begin(); first != uses.end();) {
        const auto last = std::find_if(first, uses.end(),
                                       [&](const EdgeUse& use) { return use.ends != first->ends; });
        visit(std::span<const EdgeUse>(first, last));
        first = last;
    }
}

/// 0 where the surface is closed, since each triangle then has a neighbour that runs the other way.
int netSenseOf(std::span<const EdgeUse> uses) {
    int sum = 0;
    for (const EdgeUse& use : uses) {
        sum += use.sense;
    }
    return sum;
}

bool everyEdgeCancels(std::span<const CornerTriple> triangles) {
    bool cancels = true;
    forEachMeshEdge(triangles, [&](std::span<const EdgeUse> uses) {
        cancels = cancels && netSenseOf(uses) == 0;
    });
    return cancels;
}

/// Spreads one triangle's winding to its neighbours, across the edges that just two share.
void windAlike(std::span<CornerTriple> triangles) {
    std::vector<std::vector<std::pair<int, int>>> neighbours(triangles.size());
    forEachMeshEdge(triangles, [&](std::span<const EdgeUse> uses) {
        if (uses.size() == 2) {
            const int agreement = -uses[0].sense * uses[1].sense;
            neighbours[uses[0].triangle].emplace_back(uses[1].triangle, agreement);
            neighbours[uses[1].triangle].emplace_back(uses[0].triangle, agreement);
        }
    });
    std::vector<int> senses(triangles.size(), 0);
    std::vector<int> waiting;
    const auto reach = [&](int triangle, int sense) {
        if (senses[triangle] == 0) {
            senses[triangle] = sense;
            waiting.push_back(triangle);
        }
    };
    for (int seed = 0; seed < std::ssize(triangles); ++seed) {
        reach(seed, 1);
        while (!waiting.empty()) {
            const int triangle = waiting.back();
            waiting.pop_back();
            for (const auto& [other, agreement] : neighbours[triangle]) {
                reach(other, senses[triangle] * agreement);
            }
        }
        if (senses[seed] < 0) {
            std::swap(triangles[seed][1], triangles[seed][2]);
        }
    }
}

/// A connected part of the surface.
struct MeshShell {
    std::vector<CornerTriple*> triangles;
    Bounds bounds;
    double volume = 0; ///< signed
};

std::map<int, MeshShell> shellsOf(std::span<const Vec3> vertices,
                                  std::span<CornerTriple> triangles) {
    DisjointSets joined(vertices.size());
    for (const auto& [a, b, c] : triangles) {
        joined.unite(a, b);
        joined.unite(a, c);
    }
    std::map<int, MeshShell> shells;
    for (CornerTriple& triangle : triangles) {
        const auto [a, b, c] = triangle;
        const Vec3& apex = vertices[joined.find(a)];
        MeshShell& shell = shells[joined.find(a)];
        shell.triangles.push_back(&triangle);
        shell.bounds.extend(vertices[a]).extend(vertices[b]).extend(vertices[c]);
        shell.volume +=
            (vertices[a] - apex).dot((vertices[b] - apex).cross(vertices[c] - apex)) / 6;
    }
    return shells;
}

/// The shell fills a solid angle of 4 pi from inside, and of 0 from outside (van Oosterom and
/// Strackee's formula for each triangle).
bool shellSurrounds(const MeshShell& shell, std::span<const Vec3> vertices, const Vec3& point) {
    double angle = 0;
    for (const CornerTriple* triangle : shell.triangles) {
        const Vec3 a = (vertices[(*triangle)[0]] - point).normalized();
        const Vec3 b = (vertices[(*triangle)[1]] - point).normalized();
        const Vec3 c = (vertices[(*triangle)[2]] - point).normalized();
        angle += 2 * math::atan2(a.dot(b.cross(c)), 1 + a.dot(b) + b.dot(c) + c.dot(a));
    }
    return std::abs(angle) > 3 * pi;
}

bool shellEncloses(const MeshShell& outer, const MeshShell& inner, std::span<const Vec3> vertices) {
    if (std::abs(outer.volume) <= std::abs(inner.volume) || !outer.bounds.contains(inner.bounds)) {
        return false;
    }
    const std::size_t stride = 1 + inner.triangles.size() / nestingSamples;
    for (std::size_t i = 0; i < inner.triangles.size(); i += stride) {
        if (!shellSurrounds(outer, vertices, vertices[(*inner.triangles[i])[i % 3]])) {
            return false;
        }
    }
    return true;
}

} // namespace

bool windOutward(std::span<const Vec3> vertices, std::span<std::array<int, 3>> triangles) {
    if (!everyEdgeCancels(triangles)) {
        windAlike(triangles);
        if (!everyEdgeCancels(triangles)) {
            return false;
        }
    }
    const std::map<int, MeshShell> shells = shellsOf(vertices, triangles);
    for (const auto& inner : shells) {
        const auto depth = std::ranges::count_if(shells, [&](const auto& outer) {
            return shellEncloses(outer.second, inner.second, vertices);
        });
        if ((inner.second.volume < 0) != (depth % 2 == 1)) {
            for (CornerTriple* triangle : inner.second.triangles) {
                std::swap((*triangle)[1], (*triangle)[2]);
            }
        }
    }
    return true;
}

Holes closeHoles(std::vector<Vec3>& vertices, std::vector<std::array<int, 3>>& triangles) {
    std::vector<std::pair<int, int>> missing; // edges, as the triangles that close them must run
    DisjointSets joined(vertices.size());
    forEachMeshEdge(triangles, [&](std::span<const EdgeUse> uses) {
        const int sum = netSenseOf(uses);
        const auto [low, high] = uses.front().ends;
        for (int i = 0; i < std::abs(sum); ++i) {
            missing.emplace_back(sum > 0 ? high : low, sum > 0 ? low : high);
            joined.unite(low, high);
        }
    });
    std::map<int, std::vector<std::pair<int, int>>> borders;
    for (const auto& edge : missing) {
        borders[joined.find(edge.first)].push_back(edge);
    }
    Holes holes;
    for (const auto& [root, border] : borders) {
        Vec3 middle = Vec3::Zero();
        for (const auto& [from, to] : border) {
            middle += vertices[from] / static_cast<double>(border.size());
        }
        Vec3 area = Vec3::Zero();
        for (const auto& [from, to] : border) {
            triangles.push_back({from, to, static_cast<int>(vertices.size())});
            area += (vertices[from] - middle).cross(vertices[to] - middle) / 2;
        }
        vertices.push_back(middle);
        holes = {holes.count + 1, holes.area + area.norm(),
                 std::max(holes.widestOpening, border.size() > 3 ? area.norm() : 0)};
    }
    return holes;
}

std::vector<std::array<int, 3>> neighboursOf(std::span<const std::array<int, 3>> triangles) {
    std::vector<std::array<int, 3>> neighbours(triangles.size(), {-1, -1, -1});
    forEachMeshEdge(triangles, [&](std::span<const EdgeUse> uses) {
        for (std::size_t i = 0; uses.size() == 2 && i < 2; ++i) {
            const EdgeUse& use = uses[i];
            const CornerTriple& corners = triangles[use.triangle];
            const int from = use.sense > 0 ? use.ends.first : use.ends.second;
            neighbours[use.triangle][std::ranges::find(corners, from) - corners.begin()] =
                uses[1 - i].triangle;
        }
    });
    return neighbours;
}

std::vector<int> shellNumbersOf(std::span<const std::array<int, 3>> triangles) {
    DisjointSets joined(triangles.size());
    forEachMeshEdge(triangles, [&](std::span<const EdgeUse> uses) {
        if (uses.size() == 2) {
            joined.unite(uses[0].triangle, uses[1].triangle);
        }
    });
    std::map<int, int> numberOfRoot;
    std::vector<int> numbers;
    numbers.reserve(triangles.size());
    for (int t = 0; t < std::ssize(triangles); ++t) {
        const auto next = static_cast<int>(numberOfRoot.size());
        numbers.push_back(numberOfRoot.try_emplace(joined.find(t), next).first->second);
    }
    return numbers;
}

} // namespace polhode
