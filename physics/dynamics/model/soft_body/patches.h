#pragma once

#include "physics/scene/soft_body/soft_mesh.h"

namespace polhode {

/// A few neighbouring nodes of a surface, with the edges and triangles that start at them. Contact
/// is searched for patch by patch.
struct Patch {
    std::vector<int> nodes; ///< its own, and then the others that its edges and triangles use
    int ownCount = 0;
    std::vector<NodePair> edges; ///< by their places in `nodes`
    std::vector<NodeTriple> triangles;
    std::vector<NodePair> bareEdges; ///< those of its edges that are the side of no triangle
    /// The patches that it forms one uncut sheet with, itself included, in order.
    std::vector<int> neighbours;
};

/// Each node, edge and triangle that can touch belongs to one patch.
std::vector<Patch> patchesOf(const SoftMesh& mesh, bool withTriangles,
                             const std::vector<NodePair>& cuts);

} // namespace polhode
