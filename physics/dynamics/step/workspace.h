#pragma once

#include "physics/dynamics/approximate/approximate_step.h"
#include "physics/dynamics/exact/exact_step.h"
#include "physics/dynamics/soft_body/soft_body_step.h"

namespace polhode {

/// The scratch memory of one run. No result depends on what it holds from an earlier call, so a
/// copy of the run starts with a new one.
struct Workspace {
    ExactStep exact;
    ApproximateStep approximate;
    SoftBodyStep softBodies;
};

} // namespace polhode
