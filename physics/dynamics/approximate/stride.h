#pragma once

#include "physics/dynamics/model/state.h"

#include <utility>
#include <vector>

namespace polhode {

/// Where the approximate bodies will be some ticks after `start`. Until then the state keeps them
/// as they were at `start`, so a stride can be dropped and taken again shorter.
struct Stride {
    std::int64_t start = 0;
    int ticks = 0;
    std::shared_ptr<const std::vector<BodyState>> bodies; ///< in the order of the set `approximate`
    std::vector<std::pair<int, JointState>> joints;
    std::vector<Reaction> reactions;
    SharedWarmStarts warmStarts;
    std::shared_ptr<const ManifoldCache> manifolds;
    Ledger ledger; ///< of this stride alone

    double duration() const { return ticks * tickLength; }
};

} // namespace polhode
