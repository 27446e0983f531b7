#pragma once

#include "physics/dynamics/model/state.h"

#include <utility>
#include <vector>

namespace polhode {

/// A "stride" is one long step of the approximate solver: 1 to 16 ticks, with one pass of collision
/// detection and several sub-steps. This holds its result. Until the stride ends, the `State` keeps
/// the bodies as they were at `start`, so it can be discarded and recomputed with fewer ticks.
struct Stride {
    std::int64_t start = 0;
    int ticks = 0;
    std::shared_ptr<const std::vector<BodyState>> bodies; ///< in the order of the set `approximate`
    std::vector<BodyState> drivenAtStart;                 ///< in the order of the set `driven`
    std::vector<std::pair<int, JointState>> joints;
    std::vector<Reaction> reactions;
    SharedWarmStarts warmStarts;
    std::shared_ptr<const ManifoldCache> manifolds;
    Ledger ledger; ///< of this stride alone

    double duration() const { return ticks * tickLength; }
    /// Replaces the state's reactions to approximate bodies with these, and adds the impulse that
    /// they give in `elapsed` seconds.
    void handOverReactions(double elapsed, State& state) const;
};

} // namespace polhode
