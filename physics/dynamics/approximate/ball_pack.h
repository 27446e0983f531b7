#pragma once

// A quicker and smaller form of `ContactPack`, for balls that touch each other or still scenery.
// Such a contact is one point on the line of centres, and a ball's inertia is the same about every
// axis. So its three rows are independent, and need no levers. With the reach r from each centre to
// the point,
//     slip = v_a - v_b - (r_a w_a + r_b w_b) x n
// The laws are those of pack_sweep.h, which serves both forms.

#include "physics/dynamics/approximate/pack_friction.h"

namespace polhode {

/// Both bodies of each lane. The rows see only the motion at the point, and what they give is
/// passed on to the bodies at the end.
struct BallLanes {
    PackMotion a;
    PackMotion b;
    Pack normalMobility;
    Pack tangentMobility;
    Pack parting; ///< along the normal
    PackVec slip; ///< only its part across the normal counts
    Pack pressed; ///< the impulse so far along the normal
    PackVec rubbed;
};

struct BallNormal {
    PackVec direction;

    POLHODE_INLINE static Pack rate(const BallLanes& pair) { return pair.parting; }
    POLHODE_INLINE static void push(BallLanes& pair, const Pack& change) {
        pair.parting += change * pair.normalMobility;
        pair.pressed += change;
    }
};

struct BallTangent {
    PackVec direction;

    POLHODE_INLINE Pack rate(const BallLanes& pair) const { return dot(direction, pair.slip); }
    POLHODE_INLINE void push(BallLanes& pair, const Pack& change) const {
        pair.slip = pair.slip + (change * pair.tangentMobility) * direction;
        pair.rubbed = pair.rubbed + change * direction;
    }
};

struct BallPack : PackCore {
    std::array<PointOf<BallNormal>, 1> points;
    std::array<RowOf<BallTangent>, 2> sliding;
    static constexpr std::span<RowOf<BallTangent>, 0> angularRows{};
    Pack slidingMass;
    Pack reachA;
    Pack reachB;
    Pack spinA; ///< the reach over the moment of inertia
    Pack spinB;
    PackSurface seldomRead;

    PackSurface& surface() { return seldomRead; }
    const PackVec& normal() const { return points[0].row.direction; }
};

POLHODE_INLINE Pack tangentMobilityOf(const BallPack& pack) {
    return pack.inverseMassA + pack.inverseMassB +
           (pack.reachA * pack.spinA + pack.reachB * pack.spinB);
}

POLHODE_INLINE BallLanes pairOf(const BallPack& pack, const Pack* motions, float /*freedomY*/) {
    const PackMotion a = gatherMotion(motions, pack.slotsA);
    const PackMotion b = gatherMotion(motions, pack.slotsB);
    const PackVec passing = a.linear - b.linear;
    return {a,
            b,
            pack.inverseMassA + pack.inverseMassB,
            tangentMobilityOf(pack),
            dot(pack.normal(), passing),
            passing - cross(pack.reachA * a.angular + pack.reachB * b.angular, pack.normal())};
}

POLHODE_INLINE void storePair(const BallPack& pack, const BallLanes& pair, Pack* motions) {
    const PackVec impulse = pair.pressed * pack.normal() + pair.rubbed;
    const PackVec turning = cross(pair.rubbed, pack.normal());
    scatterMotion(
        motions, pack.slotsA,
        {pair.a.linear + pack.inverseMassA * impulse, pair.a.angular + pack.spinA * turning});
    scatterMotion(
        motions, pack.targetsB,
        {pair.b.linear - pack.inverseMassB * impulse, pair.b.angular + pack.spinB * turning});
}

POLHODE_INLINE void updateEffectiveMasses(BallPack& pack, const LaneArrays& lanes) {
    const PackInverseMass a = gatherInverseMasses(lanes.inverseMasses, pack.slotsA);
    const PackInverseMass b = gatherInverseMasses(lanes.inverseMasses, pack.slotsB);
    pack.inverseMassA = a.inverseMass;
    pack.inverseMassB = b.inverseMass;
    pack.spinA = pack.reachA * a.inverseInertia.diagonal.x;
    pack.spinB = pack.reachB * b.inverseInertia.diagonal.x;
    pack.points[0].mass = inverseOrZero(a.inverseMass + b.inverseMass);
    pack.slidingMass = inverseOrZero(tangentMobilityOf(pack));
}

/// The mass is the same in every direction of slip, so the impulse that stops it need only be cut
/// back to the limit.
POLHODE_INLINE void solveFriction(BallPack& pack, BallLanes& pair, const Pack& load) {
    auto& [first, second] = pack.sliding;
    const Pack wanted0 = first.impulse - pack.slidingMass * first.rate(pair);
    const Pack wanted1 = second.impulse - pack.slidingMass * second.rate(pair);
    const Pack share = shareWithin(pack.coefficient * load, wanted0 * wanted0 + wanted1 * wanted1);
    first.setImpulse(pair, share * wanted0);
    second.setImpulse(pair, share * wanted1);
}

} // namespace polhode
