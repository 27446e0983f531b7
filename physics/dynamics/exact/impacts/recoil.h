#pragma once

// Blades make a hit glance. Two layers that close at speed v while their rims slip at speed s meet
// along n cos(beta) - t sin(beta), where t is the direction of a's slip over b, and
//     tan(beta) = A sqrt(v s) / (v + s)
// with A the sum of a draw from each layer's attack. The impulse is an ordinary one along that
// normal, so it is paid for out of spin, and keeps momentum and angular momentum.

#include "physics/dynamics/exact/island.h"

namespace polhode {

inline bool isBetweenLayers(const Contact& contact) {
    return contact.pieceA().blades && contact.pieceB().blades && !contact.entangled;
}

/// How fast the blades of two touching layers close on each other at their mean attack; -infinity
/// if the layers are parting.
double bladeClosingSpeed(const Contact& contact);

/// Draws the attack of the hit that is due, and turns the contact's normals by it.
void turnNormalsByBlades(Contact& contact, const Island& island);

} // namespace polhode
