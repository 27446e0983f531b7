#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/soft_body/node_mover.h"
#include "physics/dynamics/soft_body/patch_kernels.h"

namespace polhode {

/// Whether the list is of these bodies, and will still hold after a step at their present
/// velocities.
bool stillHolds(const NearPairs& near, double age, std::span<NodeMover* const> movers, double step);

/// Finds the `NearPairs` of an island's soft bodies: by the boxes of their patches, then by those
/// of the patches' elements, and then by `sievePairs`. Its storage is reused.
class NearSearch {
public:
    /// Throws `DivergenceError` if there are too many.
    std::shared_ptr<const NearPairs> find(const Model& model, const State& state,
                                          std::span<NodeMover* const> movers);

private:
    enum Kind : std::size_t { Nodes, Edges, Faces, KindCount };

    /// A patch, with the space that it may sweep.
    struct Region {
        Pack box;
        const Patch* patch;
        const NodeMover* body;
        int firstRegion;                                ///< of its body
        Eigen::Vector3f axis = Eigen::Vector3f::Zero(); ///< of a cone that holds its faces' normals
        /// The cosine and sine of the angle by which that cone is narrower than a flat sheet's.
        Eigen::Vector2f room = {0, -1};
        /// Where each kind of its elements starts, in packs, and where they end.
        std::optional<std::array<std::size_t, KindCount + 1>> starts;
        std::array<std::size_t, KindCount> counts{};
    };

    void addRegions(const NodeMover& mover, const Vec3& origin, double horizon);
    bool areOneFlatSheet(const Region& first, int second) const;
    void listElements(Region& region);
    void pairElements(const Region& first, Kind firstKind, const Region& second, Kind secondKind);
    void sieveCandidates(const State& state);

    bool alone_ = false;
    std::vector<Pack> paths_; ///< by the island's numbers for nodes
    std::vector<Pack> nodeBoxes_;
    std::vector<Region> regions_;
    std::vector<Bounds> bounds_;
    BoundsTree tree_;
    std::size_t treeSize_ = 0;
    int refits_ = 0;
    std::vector<PatchElement> elements_; ///< each kind of each region fills whole packs
    std::vector<ElementPack> packs_;
    std::size_t packCount_ = 0;                       ///< in use
    std::array<std::vector<NearPair>, 2> candidates_; ///< of a node and a face, and of two edges
    std::array<std::size_t, 2> candidateCounts_{};
    std::vector<int> kept_;
    std::vector<NearPair> pairs_;
};

} // namespace polhode
