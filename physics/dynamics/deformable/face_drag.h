#pragma once

#include "physics/dynamics/deformable/deformable_model.h"

namespace polhode {

/// The air's force on each node, to be held for a tick. A face of area A and normal n, with the air
/// passing at u, feels rho Cd A |u . n| (u . n) n / 2, and its corners share that.
void findFaceDrag(const DeformableModel& model, const DeformableState& state, const Vec3& wind,
                  double duration, SingleField& forces);

} // namespace polhode
