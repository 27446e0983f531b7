#pragma once

// `ContactBlock::relax` for eight contacts side by side, in single precision and with no branch. No
// two of them share a body that can move. Velocities are the changes since they were packed, so
// their rounding is a share of the error that is left, and not of the speeds.

#include "physics/dynamics/solver/contact_block.h"
#include "physics/dynamics/solver/pack_bodies.h"
#include "physics/dynamics/solver/sweep_momentum.h"

#include <span>

namespace polhode {

/// A value that is carried on from sweep to sweep, as in `SweepMomentum`.
template <class Value>
struct Carried {
    Value now;
    Value before;
    Value direction;

    POLHODE_INLINE void extrapolate(float share) { carryOn(now, before, direction, share); }
};

/// A `NormalRow`. A lane that has none is all zeros.
struct PackedNormal {
    Carried<Pack> impulse;
    PackVec normal;
    PackVec moment; ///< of the normal, about the point where friction acts
    PackVec slip;   ///< the scaled slip from a unit impulse
    Pack bias;      ///< with the rate that it had when it was packed
    Pack mobility;  ///< 0 if its impulse is given
    Pack compliance;
    std::array<Pack, Manifold::capacity - 1> coupling; ///< with each row before it
};

/// A `DryFriction`. Its impulse is divided by the axes, so it lies within a ball whose radius is
/// the load. Its slip is multiplied by them, and by `scale`.
struct PackedFriction {
    Carried<PackVec> impulse;
    PackVec axes;
    PackVec bias;
    PackSymmetric mobility; ///< its trace is about 1
    Pack trace;             ///< of the mobility before it was scaled
    Pack scale;             ///< 1 / trace
    PackVec gauge;          ///< the speed from a unit impulse in each row
    Pack steadyLoad;
    Mask slips;
    PackVec heading; ///< of the last impulse
    /// With the last heading h, and w = (M + sigma)^-1 h: w / (w . h), and that times M h.
    PackVec weight;
    Pack weighedMobility;

    POLHODE_INLINE PackVec perLoad() const { return where(slips, heading); }

    /// As in `DryFriction::solve`, impulse = load x and (M + sigma) x = -q, where either sigma = 0
    /// or |x| = 1. Each sweep takes one step of Newton's method for sigma, from the last sweep's
    /// answer. Returns the impulse, given the scaled slip that the present one leaves.
    POLHODE_INLINE PackVec solve(const PackVec& slip, const Pack& load) {
        constexpr float leastLengthShare = 0.57F; // of the sum of three sizes: under 1 / sqrt(3)
        const PackVec free = slip - mobility * impulse.now;
        const Pack size = sizeOf(free.x) + sizeOf(free.y) + sizeOf(free.z);
        // x is the same at any scale, and at this one its powers stay within range.
        const Pack unit = filled(1) / (size + load + filled(leastSingle));
        const PackVec q = unit * free;
        const Pack reach = unit * load;
        const Pack sigma = unit * larger(larger(-dot(weight, free) - load * weighedMobility,
                                                leastLengthShare * size - load),
                                         {});
        const PackSymmetric matrix{reach * mobility.diagonal + PackVec{sigma, sigma, sigma},
                                   reach * mobility.across};
        const PackSymmetric adjugate = matrix.adjugate();
        const Pack determinant = matrix.determinant(adjugate);
        const PackVec y = adjugate * q;
        const Pack length = rootOf(dot(y, y)) + filled(leastSingle);

        const Mask steady = ~(load > steadyLoad);
        steadyLoad = where(steady, steadyLoad, filled(-1));
        slips = steady | (sigma > 0) | (length > determinant);
        const PackVec found =
            where(steady, load * heading, (-load / larger(length, determinant)) * y);
        heading = where(steady, heading, (filled(-1) / length) * y);
        weigh(adjugate * heading);
        return found;
    }

    POLHODE_INLINE void weigh(const PackVec& w) {
        weight = inverseOrZero(dot(w, heading), filled(leastSingle)) * w;
        weighedMobility = dot(weight, mobility * heading);
    }

    /// The largest change of speed that this change of its impulse makes.
    POLHODE_INLINE Pack effectOf(const PackVec& change) const {
        return larger(larger(sizeOf(gauge.x * change.x), sizeOf(gauge.y * change.y)),
                      sizeOf(gauge.z * change.z));
    }
};

/// Its normal rows and its rolling friction are in lists of their own, as few packs need them all.
struct PackedContact {
    PackSlots slotsA; ///< a body that cannot move has slot 0, and so has an empty lane
    PackSlots slotsB;
    std::span<PackedNormal> rows;
    PackedFriction* rolling = nullptr; ///< if any lane has it
    std::array<PackVec, 3> frame;      ///< the tangents and the normal
    PackVec armA;
    PackVec armB;
    PackInverseMass a;
    PackInverseMass b;
    Pack strictness;
    Pack mass; ///< along the normal
    PackedFriction sliding;

    /// One Gauss-Seidel pass, after carrying each impulse on by a `share` of its last change.
    /// Returns the largest change of speed in each lane.
    POLHODE_INLINE Pack relax(Pack* motions, float freedomY, float share) {
        PackPair pair{gatherMotion(motions, slotsA), gatherMotion(motions, slotsB), a.inverseMass,
                      b.inverseMass, freedomY};
        const PackVec linear = (pair.a.linear - pair.b.linear) +
                               (cross(pair.a.angular, armA) - cross(pair.b.angular, armB));
        const PackVec angular = pair.a.angular - pair.b.angular;
        sliding.impulse.extrapolate(share);
        Pressing pressing{.slip = sliding.scale * (sliding.axes * PackVec{dot(frame[0], linear),
                                                                          dot(frame[1], linear),
                                                                          dot(frame[2], angular)}) +
                                  sliding.bias};
        const PackVec perLoad = sliding.perLoad();
        relaxNormals(linear, angular, perLoad, share, pressing);

        const PackVec rubbed = sliding.solve(pressing.slip, pressing.load) - sliding.impulse.now;
        sliding.impulse.now = sliding.impulse.now + rubbed;
        const PackVec friction = sliding.axes * rubbed;
        const PackVec force = pressing.force + (friction.x * frame[0] + friction.y * frame[1]);
        const PackVec torque = pressing.torque + friction.z * frame[2];
        pair.push(force, a.inverseInertia * (torque + cross(armA, force)),
                  b.inverseInertia * (torque + cross(armB, force)));
        Pack change = larger(strictness * pressing.change,
                             sliding.effectOf(rubbed - pressing.carried * perLoad));
        if (rolling != nullptr) {
            change = larger(change, relaxRolling(pair, pressing.load, share));
        }
        scatterMotion(motions, slotsA, pair.a);
        scatterMotion(motions, slotsB, pair.b);
        return change;
    }

private:
    /// What a pass over the normals has done.
    struct Pressing {
        PackVec slip;
        PackVec force;
        PackVec torque;
        Pack load;
        Pack carried; ///< the change of load that was taken to bring friction with it
        Pack change;
    };

    // A slipping contact's friction grows with its normal impulse, and each row allows for that.
    POLHODE_INLINE void relaxNormals(const PackVec& linear, const PackVec& angular,
                                     const PackVec& perLoad, float share, Pressing& sum) const {
        const PackVec rubbing = sliding.trace * perLoad;
        std::array<Pack::Lanes, Manifold::capacity> added;
        for (std::size_t k = 0; k < rows.size(); ++k) {
            PackedNormal& row = rows[k];
            row.impulse.extrapolate(share);
            const Pack byFriction = dot(row.slip, rubbing);
            const Pack loaded = row.mobility + byFriction;
            const Mask carries = loaded > static_cast<float>(jammingShare) * row.mobility;
            const Pack rowMass =
                where(row.mobility > 0,
                      filled(-1) / (where(carries, loaded, row.mobility) + row.compliance));
            Pack error = (dot(row.normal, linear) + dot(row.moment, angular)) +
                         (row.bias + row.compliance * row.impulse.now);
            for (std::size_t j = 0; j < k; ++j) {
                error += row.coupling[j] * Pack{added[j]};
            }
            const Pack change =
                larger(rowMass * (error + byFriction * sum.carried), -row.impulse.now);
            added[k] = change.lanes;
            row.impulse.now += change;
            sum.slip = sum.slip + change * row.slip;
            sum.force = sum.force + change * row.normal;
            sum.torque = sum.torque + change * row.moment;
            sum.load += row.impulse.now;
            sum.carried += where(carries, change);
            sum.change = larger(sum.change, sizeOf(change) * row.mobility);
        }
    }

    POLHODE_INLINE Pack relaxRolling(PackPair& pair, const Pack& load, float share) const {
        rolling->impulse.extrapolate(share);
        const PackVec angular = pair.a.angular - pair.b.angular;
        const PackVec slip =
            rolling->scale *
                (rolling->axes * PackVec{dot(frame[0], angular), dot(frame[1], angular), {}}) +
            rolling->bias;
        const PackVec change = rolling->solve(slip, load) - rolling->impulse.now;
        rolling->impulse.now = rolling->impulse.now + change;
        const PackVec friction = rolling->axes * change;
        const PackVec torque = friction.x * frame[0] + friction.y * frame[1];
        pair.push({}, a.inverseInertia * torque, b.inverseInertia * torque);
        return rolling->effectOf(change);
    }
};

} // namespace polhode
