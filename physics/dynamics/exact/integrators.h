#pragma once

#include "physics/dynamics/exact/joint_tree/joint_tree.h"
#include "physics/dynamics/exact/lone_top/lone_top.h"
#include "physics/dynamics/exact/rattle/rattle.h"

#include <functional>

namespace polhode {

/// Chooses the integrator for an exact island. All model the same physics. RATTLE handles any
/// island, and the faster ones take only motion that is smooth enough for them to agree with it.
class Integrators {
public:
    /// `load` fills the island from the state, and is called again for each retry. Returns the
    /// integrator that was used.
    Integrator advance(Island& island, double duration, const std::function<void()>& load);

private:
    LoneTopStepper loneTop_;
    JointTreeStepper jointTree_;
    Rattle rattle_;
};

} // namespace polhode
