#pragma once

#include "physics/dynamics/model/force_law.h"
#include "physics/dynamics/model/soft_body/soft_body_model.h"

namespace polhode {

/// The air's force on each node, to be held for a tick. A face of area A and normal n, with the air
/// passing at u, feels rho Cd A |u . n| (u . n) n / 2, and its corners share that. The
/// wind is the load's medium.
/// `factor` is rho Cd / 2.
void findFaceDrag(const SoftBodyModel& model, const SoftBodyState& state, double factor,
                  double duration, NodeLoad& load);

/// In a planar world the wind blows along a cloth, which cannot flutter there. This adds the mean
/// drag that fluttering would give: in proportion to |u| u, and to the area that lies in the plane.
void addFlutterDrag(const SoftBodyModel& model, const SoftBodyState& state, double duration,
                    NodeLoad& load);

} // namespace polhode
