#pragma once

#include "physics/dynamics/exact/contact_rows.h"
#include "physics/dynamics/exact/island.h"

namespace polhode {

/// Gives every body half a step of gravity and of its loads, and the first guesses of the
/// joints and the engaged contacts.
void beginKick(Island& island, Half half, double step, bool locatingImpacts);

/// Solves the engaged contacts, and again wherever static friction has failed.
void solveKick(Island& island);

/// Books the loads' and the drives' work, and adds friction's to its contact. Returns the work of
/// the normal impulses and the joints.
double finishKick(Island& island, Half half, double step);

/// Books the friction of both kicks. The work of what only holds things in place, `idealWork` and
/// stuck friction, is booked if something landed; otherwise it is integration error, and is left
/// to show in the residual.
void bookStep(Island& island, double idealWork, bool landed);

} // namespace polhode
