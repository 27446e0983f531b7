#pragma once

#include "physics/core/disjoint_sets.h"
#include "physics/dynamics/soft_body/contact_search.h"
#include "physics/dynamics/soft_body/node_island.h"

#include <span>
#include <vector>

namespace polhode {

/// Groups the soft bodies, with the dynamic proxies, contacts and joints that a search has found,
/// into islands. Its storage is reused.
class NodeIslandFinder {
public:
    /// There is an entry for each soft body. An island is at the index of its first, and the other
    /// entries are empty.
    std::span<const NodeIsland> find(std::span<NodeMover> movers, NodeContactSearch& search);

private:
    DisjointSets sets_;
    BoundsTree bodyTree_;
    std::vector<NodeIsland> islands_;
};

} // namespace polhode
