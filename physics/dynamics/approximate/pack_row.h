#pragma once

// Eight constraints side by side, in single precision. No two of them share a body that can move.

#include "physics/dynamics/solver/pack_bodies.h"

namespace polhode {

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
        turnA = a.inverseInertia * leverA;
        turnB = b.inverseInertia * leverB;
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
