#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/soft_body/patch_pairer.h"

namespace polhode {

/// Whether the list is of these bodies, and will still hold after a step at their present
/// velocities.
bool stillHolds(const NearPairs& near, double age, std::span<NodeMover* const> movers, double step);

/// Finds the `NearPairs` of an island's soft bodies. The boxes and the normals of their patches say
/// which of those go to a `PatchPairer`. Its storage is reused.
class NearSearch {
public:
    /// The result does not depend on the number of threads. Throws `DivergenceError` if there
    /// are too many pairs.
    std::shared_ptr<const NearPairs> find(const Model& model, const State& state,
                                          std::span<NodeMover* const> movers);

private:
    void tracePaths(const NodeMover& mover, const Vec3& origin, double horizon, int from,
                    int until);
    void measureRegion(int number);
    void placeRegions(std::span<NodeMover* const> movers, double horizon, int tasks);
    bool areOneFlatSheet(const PatchRegion& first, int second) const;
    void pairRegion(const Model& model, int number, PatchPairer& pairer) const;

    bool alone_ = false;
    std::vector<Pack> paths_; ///< by the island's numbers for nodes
    std::vector<Pack> nodeBoxes_;
    std::vector<PatchRegion> regions_;
    std::vector<Bounds> bounds_;
    BoundsTree tree_;
    std::size_t treeSize_ = 0;
    int refits_ = 0;
    std::vector<PatchPairer> pairers_; ///< one for each task
};

} // namespace polhode
