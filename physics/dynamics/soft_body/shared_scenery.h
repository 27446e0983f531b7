#pragma once

#include "physics/dynamics/soft_body/node_island.h"

#include <deque>
#include <span>
#include <vector>

namespace polhode {

/// Several islands may press on one body that is not dynamic, such as a floor. Each gets a copy of
/// its proxy to add impulses to, so that they can step at the same time. Its storage is reused.
class SharedScenery {
public:
    /// Points the islands' contacts and joints at the copies.
    void lend(std::span<const NodeIsland> islands, const std::deque<RigidProxy>& proxies);
    /// Adds what the copies have taken to the proxies.
    void collect(std::deque<RigidProxy>& proxies) const;

private:
    std::deque<RigidProxy> copies_;
    /// By proxy: the last island that touched it, and that island's copy.
    std::vector<std::pair<const NodeIsland*, RigidProxy*>> lastCopies_;
};

} // namespace polhode
