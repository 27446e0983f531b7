#pragma once

#include "physics/dynamics/exact/impacts/cascade.h"

namespace polhode {

/// Advances an island by `duration`, in as many steps of RATTLE with friction as it needs. If it
/// `shouldGiveUp`, it is left part of the way.
void advanceByRattle(Island& island, Cascade& cascade, double duration);

} // namespace polhode
