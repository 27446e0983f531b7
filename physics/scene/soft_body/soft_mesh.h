#pragma once

#include "physics/core/limits.h"
#include "physics/scene/soft_body/soft_body.h"

#include <cstddef>
#include <cstdint>

namespace polhode {

struct SoftSpring {
    int a = 0; ///< a < b
    int b = 0;
    double restLength = 0;
    double stiffness = 0;  ///< N/m
    bool isThread = false; ///< warp or weft of an inextensible cloth
};

using NodeTriple = std::array<int, 3>;

/// A soft body as nodes and springs, with what its cuts have removed left out.
struct SoftMesh {
    std::vector<Vec3> rest; ///< in the body's frame
    std::vector<double> masses;
    std::vector<int> pins;           ///< in order
    std::vector<SoftSpring> springs; ///< by b - a, and then by a
    double damperTime = 0;           ///< each spring's damping coefficient over its stiffness (s)

    /// The surface, counter-clockwise from outside. A ring's triangles are its sectors, which do
    /// not collide.
    std::vector<NodeTriple> triangles;
    bool isClosed = false; ///< the triangles enclose a solid
    /// Every segment that can collide: the sides of the triangles, a ring's rim, a rod's links.
    std::vector<NodePair> edges;
};

std::size_t nodeCount(const SoftForm& form);

/// The body must be valid.
SoftMesh meshOf(const SoftBody& body);

/// The pinned nodes, in order.
std::vector<int> pinnedNodes(const SoftBody& body);

/// In world coordinates. Without `nodePositions`, a cloth's free nodes start slightly off its
/// plane, at random.
std::vector<Vec3> startingPositions(const SoftBody& body, std::int64_t seed);

} // namespace polhode
