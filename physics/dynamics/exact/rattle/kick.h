#pragma once

#include "physics/dynamics/exact/contacts/contact_rows.h"
#include "physics/dynamics/exact/island.h"

namespace polhode {

/// The work in one step (J) of the impulses that ideally do none: contact normals, joint locks and
/// stops, and friction that sticks.
struct ConstraintWork {
    double done = 0;
    double maxLandingLoss = 0; ///< the most that contacts which landed can have dissipated
};

/// Applies half a step of the force laws to every body, and warm starts the joints.
void beginKick(Island& island, Half half, double step, bool locatingImpacts);

/// Adds these points of a contact to the kick, and warm starts them.
void joinKick(Island& island, Contact& contact, PointSet points, Half half, double step);

/// Solves the engaged contacts, and again wherever static friction has failed.
void solveKick(Island& island);

/// Books the laws' and the drives' work, and adds friction's to its contact. The first kick
/// leaves in each contact's `held` the points of its end manifold that bore load.
void finishKick(Island& island, Half half, double step, ConstraintWork& holding);

/// Books the friction of both kicks, and the energy lost in landings. Any other constraint work is
/// integration error, and is left to show in the residual.
void bookStep(Island& island, ConstraintWork holding);

} // namespace polhode
