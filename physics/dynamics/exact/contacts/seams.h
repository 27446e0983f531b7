#pragma once

#include "physics/core/disjoint_sets.h"
#include "physics/dynamics/exact/contacts/piece_pair.h"
#include "physics/dynamics/islands/broad_phase.h"

namespace polhode {

/// Finds the pairs of pieces that touch in one plane, side by side, and so make one contact. Its
/// storage is reused.
class SeamFinder {
public:
    /// The pairs all have the same first body, and each has its manifold. Returns, for each pair,
    /// the index of the first pair that it is merged with.
    std::span<int> join(std::span<const PiecePair> pairs, std::span<const Manifold> manifolds,
                        const BroadPhase& search, double margin);

private:
    /// A pair that lies flat.
    struct Flat {
        int pair;
        Vec3 normal;
        Transform placeA; ///< of its pieces
        Transform placeB;
    };

    static bool meetAtSeam(const PiecePair& first, const Flat& one, const PiecePair& second,
                           const Flat& other);

    DisjointSets sets_;
    std::vector<int> firsts_;
    std::vector<Flat> flats_;
    std::vector<Bounds> boxes_;
    BoundsTree tree_;
};

} // namespace polhode
