#pragma once

#include "physics/core/disjoint_sets.h"
#include "physics/dynamics/exact/contacts/piece_pair.h"

namespace polhode {

/// Finds the pairs that touch at one spot, where a model's patches meet, and so make one contact.
/// With a law of friction each, they would fight over the load. Its storage is reused.
class ClusterFinder {
public:
    /// The pairs all have the same first body, and each has its manifold. For each pair of a
    /// cluster, it sets `isInCluster`, and sets `firsts` to the index of the cluster's first pair.
    void join(const Model& model, std::span<PiecePair> pairs, std::span<const Manifold> manifolds,
              std::span<int> firsts);

private:
    /// The points that touch, of a pair and then of all that have joined it.
    struct Spot {
        int pair;
        double widest; ///< that a cluster may be (m)
        Bounds positions;
        Bounds normals;
    };

    DisjointSets sets_;
    std::vector<Spot> spots_;
    std::vector<Bounds> boxes_;
    BoundsTree tree_;
};

} // namespace polhode
