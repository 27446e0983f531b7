#pragma once

// The blades on a top's layer (its uppermost part) tilt the normal of a hit. Two layers that close
// at speed v while their rims slip at speed s collide along n cos(beta) - t sin(beta), where t is
// the direction of a's slip over b, and
//     tan(beta) = A sqrt(v s) / (v + s)
// A is the sum of a random draw from each layer's attack. The impulse along that normal is an
// ordinary one, so its energy comes from the spin, and it conserves momentum and angular momentum.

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
