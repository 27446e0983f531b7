#pragma once

// The bodies of eight constraints that are solved side by side, in single precision.

#include "physics/core/pack_vector.h"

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
    PackSymmetric inverseInertia;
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
    return {p[0], {{p[1], p[2], p[3]}, {p[4], p[5], p[6]}}};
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

} // namespace polhode
