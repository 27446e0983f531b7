#pragma once

#include "physics/dynamics/soft_body/node_mover.h"
#include "physics/dynamics/soft_body/patch_kernels.h"

namespace polhode {

/// A patch, with the space that it may sweep.
struct PatchRegion {
    Pack box;
    const Patch* patch;
    const NodeMover* body;
    int firstRegion;                                ///< of its body
    Eigen::Vector3f axis = Eigen::Vector3f::Zero(); ///< of a cone that holds its faces' normals
    /// The cosine and sine of the angle by which that cone is narrower than a flat sheet's.
    Eigen::Vector2f room = {0, -1};
};

/// Finds the near pairs between patches: by the boxes of their elements, and then by `sievePairs`.
/// Each thread has its own. Its storage is reused.
class PatchPairer {
public:
    /// The paths and boxes go by the island's numbers for nodes.
    void begin(const State& state, std::span<const PatchRegion> regions,
               std::span<const Pack> paths, std::span<const Pack> nodeBoxes);
    /// The two regions may be the same. Throws `DivergenceError` if there are too many pairs.
    void meet(int first, int second);
    void finish();

    /// Sorted.
    const std::vector<NearPair>& pairs() const { return pairs_; }

private:
    enum Kind : std::size_t { Nodes, Edges, Faces, KindCount };

    struct Listing {
        /// Where each kind of a region's elements starts, in packs, and where they end.
        std::optional<std::array<std::size_t, KindCount + 1>> starts;
        std::array<std::size_t, KindCount> counts{};
    };

    void listElements(int number);
    void pairElements(int firstNumber, Kind firstKind, int secondNumber, Kind secondKind);
    void sieveCandidates();

    const State* state_ = nullptr;
    std::span<const PatchRegion> regions_;
    std::span<const Pack> paths_;
    std::span<const Pack> nodeBoxes_;
    std::vector<Listing> listings_;
    std::vector<PatchElement> elements_; ///< each kind of each region fills whole packs
    std::vector<ElementPack> packs_;
    std::size_t packCount_ = 0;                       ///< in use
    std::array<std::vector<NearPair>, 2> candidates_; ///< of a node and a face, and of two edges
    std::array<std::size_t, 2> candidateCounts_{};
    std::vector<int> kept_;
    std::vector<NearPair> pairs_;
};

} // namespace polhode
