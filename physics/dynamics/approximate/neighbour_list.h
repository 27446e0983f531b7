#pragma once

// A Verlet list. While most of a crowd is calm, the broad phase looks a little farther than one
// stride needs, and its pairs are kept. It searches again only round the bodies that have used up
// that "skin".

#include "physics/dynamics/approximate/recycler.h"
#include "physics/dynamics/approximate/scratch.h"
#include "physics/dynamics/islands/body_sets.h"

namespace polhode {

/// Every pair that the approximate bodies could make within their motion margins, and some more.
struct NeighbourList {
    /// Where a moving body was at its last search, and how far that looked round it.
    struct Anchor {
        Vec3 center;
        float reach = 0;
        Eigen::Quaternionf orientation;
    };

    std::shared_ptr<const BodySets> sets; ///< any edit, sleep or waking makes new ones
    std::vector<Anchor> anchors;          ///< by body
    std::vector<PairKey> pairs;           ///< sorted
};

/// Keeps a `NeighbourList` up to date. Its storage is reused.
class NeighbourSearch {
public:
    /// The list that follows from `last`, which may be null. It is null if so many bodies move so
    /// fast that keeping one would not pay. No body may be exact.
    std::shared_ptr<const NeighbourList> follow(std::shared_ptr<const NeighbourList> last,
                                                const Model& model, const State& state,
                                                std::span<const double> motionMargins,
                                                BroadPhase& search);

private:
    struct Mover {
        float turnover = 0; ///< how often it will need a search, for each stride
        bool strays = false;
        bool isNearStray = false;
    };

    void measure(const NeighbourList* last, const Model& model, const State& state,
                 std::span<const double> motionMargins);
    std::vector<int> bodiesNearStrays(const Model& model, const State& state);
    void mergePairs(std::span<const PairKey> old, std::span<const PairKey> found,
                    std::vector<PairKey>& pairs) const;

    // By body.
    std::vector<Mover> movers_;
    std::vector<double> wantedReaches_;
    std::vector<double> reaches_; ///< from where it is now, as far as its anchor lets it go

    std::vector<int> strays_;
    BodyTree strayTree_;
    Recycler<NeighbourList> lists_;
};

} // namespace polhode
