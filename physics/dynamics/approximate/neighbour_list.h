#pragma once

// A Verlet list. While a crowd is calm, the broad phase looks a little farther than one stride
// needs, and its pairs then serve until some body has used up that "skin".

#include "physics/dynamics/islands/body_sets.h"

namespace polhode {

class NeighbourList {
public:
    /// Searches round the approximate bodies, or gives null if they move too fast for a list to
    /// last. No body may be exact.
    static std::shared_ptr<const NeighbourList> make(const Model& model, const State& state,
                                                     std::span<const double> motionMargins,
                                                     BroadPhase& search);

    /// Whether it still has every pair that could touch within these margins.
    bool covers(const Model& model, const State& state,
                std::span<const double> motionMargins) const;

    std::span<const PairKey> pairs() const { return pairs_; }

private:
    /// Where a moving body was at the search, and how far that looked round it.
    struct Anchor {
        int body;
        Vec3 center;
        Quat orientation;
        double reach;
    };

    std::shared_ptr<const BodySets> sets_; ///< any edit, sleep or waking makes new ones
    std::vector<Anchor> anchors_;
    std::vector<PairKey> pairs_;
};

} // namespace polhode
