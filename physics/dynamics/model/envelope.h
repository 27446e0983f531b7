// A top's blades move at 20 m/s, but only round its axis. What they can reach in a tick is far
// better told by the cylinder that they sweep than by that speed.
#pragma once

#include "physics/geometry/contact/collider.h"

namespace polhode {

/// A part of a ring about the top's axis that holds one piece. Heights are from the centre of mass.
struct Sector {
    double radius = 0;
    double low = infinity;
    double high = -infinity;
    Vec2 middle = Vec2::UnitX();
    double halfAngle = pi;

    /// How far it reaches from the axis along a direction, while it turns by up to `turn` either
    /// way.
    double reach(const Vec3& direction, double turn) const;
};

/// `axis` is where the top's axis is, from its centre of mass.
Sector sectorOf(const Collider& piece, const Vec2& axis, double greatestRadius);

/// A solid about the top's axis that holds a run of its pieces, however far the top spins.
struct Envelope {
    Collider collider;
    int firstPiece = 0;
    std::vector<Sector> sectors; ///< one for each of the pieces
};

} // namespace polhode
