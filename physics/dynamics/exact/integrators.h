#pragma once

#include "physics/dynamics/exact/chain/chain.h"
#include "physics/dynamics/exact/impacts/cascade.h"

#include <functional>

namespace polhode {

/// The ways to take an exact island through a tick. All obey the same laws: RATTLE serves any
/// island, and a quicker one takes only those whose motion is smooth enough for it to agree.
class Integrators {
public:
    /// `load` fills the island, as often as it has to start over. Returns the one that took it.
    Integrator advance(Island& island, double duration, const std::function<void()>& load);

private:
    ChainStepper chain_;
    Cascade cascade_;
};

} // namespace polhode
