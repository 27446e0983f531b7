#pragma once

// Eight constraints side by side, in single precision. No two of them share a body that can move.

#include "physics/core/simd.h"

namespace polhode {

using PackSlots = std::array<int, packSize>;

/// The velocity of one body in each lane. In memory each body has one `Pack`, in this order.
struct PackMotion {
    PackVec linear;
    PackVec angular;
    Pack inertiaChanged; ///< 1 if the body's world inertia has just been refreshed
};

/// The inverse mass and inertia of one body in each lane. In memory each body has one `Pack`, in
/// this order.
struct PackInverseMass {
    Pack inverseMass;
    PackVec diagonal; ///< of the inverse inertia
    PackVec across;   ///< its entries yz, xz and xy

    POLHODE_INLINE PackVec turn(const PackVec& l) const {
        return {diagonal.x * l.x + across.z * l.y + across.y * l.z,
                across.z * l.x + diagonal.y * l.y + across.x * l.z,
                across.y * l.x + across.x * l.y + diagonal.z * l.z};
    }
};

POLHODE_INLINE std::array<Pack, packSize> gatherPacks(const Pack* bodies, const PackSlots& at) {
    return transposed({bodies[at[0]], bodies[at[1]], bodies[at[2]], bodies[at[3]], bodies[at[4]],
                       bodies[at[5]], bodies[at[6]], bodies[at[7]]});
}

POLHODE_INLINE PackMotion gatherMotion(const Pack* bodies, const PackSlots& slots) {
    const auto p = gatherPacks(bodies, slots);
    return {{p[0], p[1], p[2]}, {p[3], p[4], p[5]}, p[6]};
}

POLHODE_INLINE PackInverseMass gatherInverseMasses(const Pack* bodies, const PackSlots& slots) {
    const auto p = gatherPacks(bodies, slots);
    return {p[0], {p[1], p[2], p[3]}, {p[4], p[5], p[6]}};
}

POLHODE_INLINE void scatterMotion(Pack* bodies, const PackSlots& slots, const PackMotion& m) {
    const auto p = transposed(
        {m.linear.x, m.linear.y, m.linear.z, m.angular.x, m.angular.y, m.angular.z, {}, {}});
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < packSize; ++lane) {
        bodies[slots[lane]].lanes = p[lane].lanes;
    }
}

/// Both bodies of each lane, while its rows are solved.
struct PackPair {
    PackMotion a;
    PackMotion b;
    Pack inverseMassA;
    Pack inverseMassB;
    float freedomY; ///< 0 in a planar world, and otherwise 1

    /// Gives a this impulse and b the opposite, and changes their angular velocities to match.
    POLHODE_INLINE void push(const PackVec& impulse, const PackVec& turnA, const PackVec& turnB) {
        a.linear = a.linear + PackVec{inverseMassA * impulse.x, freedomY * inverseMassA * impulse.y,
                                      inverseMassA * impulse.z};
        b.linear = b.linear - PackVec{inverseMassB * impulse.x, freedomY * inverseMassB * impulse.y,
                                      inverseMassB * impulse.z};
        a.angular = a.angular + turnA;
        b.angular = b.angular - turnB;
    }
};

/// The Jacobian of one scalar constraint in each lane. It stays fixed for a stride.
struct PackJacobian {
    PackVec direction; ///< zero for a pure torque
    PackVec leverA;
    PackVec leverB;
    PackVec turnA; ///< the angular velocity from a unit impulse
    PackVec turnB;

    POLHODE_INLINE Pack rate(const PackPair& pair) const {
        return dot(direction, pair.a.linear - pair.b.linear) +
               (dot(leverA, pair.a.angular) - dot(leverB, pair.b.angular));
    }

    POLHODE_INLINE void push(PackPair& pair, const Pack& change) const {
        pair.push(change * direction, change * turnA, change * turnB);
    }

    /// These two are quicker forms of `rate` and `push`, for a pure torque.
    POLHODE_INLINE Pack turnRate(const PackPair& pair) const {
        return dot(leverA, pair.a.angular - pair.b.angular);
    }
    POLHODE_INLINE void twist(PackPair& pair, const Pack& change) const {
        pair.a.angular = pair.a.angular + change * turnA;
        pair.b.angular = pair.b.angular - change * turnB;
    }

    POLHODE_INLINE void updateResponse(const PackInverseMass& a, const PackInverseMass& b) {
        turnA = a.turn(leverA);
        turnB = b.turn(leverB);
    }

    /// This row's rate from a unit impulse in the other.
    POLHODE_INLINE Pack coupling(const PackJacobian& other, const PackPair& pair) const {
        const PackVec free{direction.x, pair.freedomY * direction.y, direction.z};
        return (pair.inverseMassA + pair.inverseMassB) * dot(free, other.direction) +
               dot(leverA, other.turnA) + dot(leverB, other.turnB);
    }
};

/// A constraint with its impulses. `Jacobian` gives its `rate` in a pair of bodies, and can `push`
/// them.
template <class Jacobian>
struct RowOf : Jacobian {
    Pack impulse;
    Pack unbooked;  ///< `impulse` plus this is the present kick's whole impulse
    Pack driftRate; ///< in the last drift
    Pack total;     ///< the impulse of the whole stride

    POLHODE_INLINE void setImpulse(auto& pair, const Pack& wanted) {
        this->push(pair, wanted - impulse);
        impulse = wanted;
    }
    POLHODE_INLINE void setTorque(PackPair& pair, const Pack& wanted) {
        this->twist(pair, wanted - impulse);
        impulse = wanted;
    }

    /// Closes a kick, and returns its work: the impulse times the mean of the drifts' rates.
    POLHODE_INLINE Pack book(const auto& drift) {
        const Pack now = this->rate(drift);
        const Pack given = impulse + unbooked;
        const Pack work = 0.5F * given * (driftRate + now);
        driftRate = now;
        total += given;
        unbooked = -impulse;
        return work;
    }
};

using PackRow = RowOf<PackJacobian>;

} // namespace polhode
