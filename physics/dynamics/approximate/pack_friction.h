#pragma once

// The friction of a `ContactPack`: where it acts, and one solve of its rows.

#include "physics/dynamics/approximate/contact_pack.h"
#include "physics/dynamics/model/tolerances.h"

namespace polhode {

/// A row with less than this share of the bodies' mobility is one that a planar world forbids.
inline constexpr float immobileShare = 1e-5F;

/// The share of an impulse, whose size squared is given, that lies within a limit.
POLHODE_INLINE Pack shareWithin(const Pack& limit, const Pack& squared) {
    return limit / larger(rootOf(squared) + filled(leastSingle), limit);
}

/// The gap up to which a point counts as touching.
POLHODE_INLINE Pack levelOf(const ContactPack& pack) {
    Pack lowest = pack.points[0].gap;
    for (const PackPoint& point : pack.points) {
        lowest = smaller(lowest, point.gap);
    }
    return larger(lowest, {}) + pack.detail->levelGap;
}

/// Friction acts at the centroid of the touching points, as a uniformly pressed disc.
POLHODE_INLINE void placeFriction(ContactPack& pack) {
    const Pack level = levelOf(pack);
    PackVec sum;
    PackVec reach;
    Pack count;
    for (PackPoint& point : pack.points) {
        PackDetail::Point& detail = pack.detailOf(point);
        detail.touching = (point.row.impulse > 0) | ~(point.gap > level);
        const Pack weight = where(detail.touching, filled(1));
        sum = sum + weight * detail.armA;
        reach = reach + (weight * detail.measuredGap) * point.row.direction;
        count += weight;
    }
    const Pack share = inverseOrZero(count);
    const PackVec armA = share * sum;
    const PackVec armB = armA + pack.detail->apart - share * reach;
    for (PackRow& row : pack.sliding) {
        row.leverA = cross(armA, row.direction);
        row.leverB = cross(armB, row.direction);
    }
    Pack spread;
    for (const PackPoint& point : pack.points) {
        const PackDetail::Point& detail = pack.detailOf(point);
        spread += where(detail.touching, share * dot(detail.armA - armA, detail.armA - armA));
    }
    constexpr auto corneredFace = static_cast<float>(corneredFaceFactor);
    pack.drillingArm = 2.F / 3 *
                       rootOf(pack.detail->patchRadius * pack.detail->patchRadius +
                              corneredFace * corneredFace * spread);
}

POLHODE_INLINE void updateFrictionMasses(ContactPack& pack, const PackPair& pair,
                                         const PackInverseMass& a, const PackInverseMass& b) {
    auto& [first, second] = pack.sliding;
    first.updateResponse(a, b);
    second.updateResponse(a, b);
    // In units of the bodies' linear mobility, so that no product leaves the range of a float.
    const Pack unit = inverseOrZero(pair.inverseMassA + pair.inverseMassB);
    const Pack w00 = unit * first.coupling(first, pair) + filled(immobileShare);
    const Pack w11 = unit * second.coupling(second, pair) + filled(immobileShare);
    const Pack w01 = unit * first.coupling(second, pair);
    const Pack factor = unit * inverseOrZero(w00 * w11 - w01 * w01);
    pack.slidingMass = {factor * w11, -factor * w01, factor * w00};
    Pack slipping = larger(w00, w11) + larger(w01, -w01);
    if (!pack.angularRows.empty()) {
        for (PackRow& row : pack.angularRows) {
            row.updateResponse(a, b);
        }
        const PackVec diagonal = a.inverseInertia.diagonal + b.inverseInertia.diagonal;
        const Pack drilling = pack.angularRows[0].coupling(pack.angularRows[0], pair);
        const Pack rolling = diagonal.x + diagonal.y + diagonal.z - drilling;
        pack.drillingArm = where(drilling > immobileShare * rolling, pack.drillingArm);
        pack.inverseDrillingArm =
            inverseOrZero(pack.drillingArm, immobileShare * pack.detail->levelGap);
        pack.drillingMass = where(pack.inverseDrillingArm > 0, inverseOrZero(drilling));
        pack.detail->rollingMass = inverseOrZero(rolling, immobileShare * drilling);
        slipping = larger(slipping, unit * drilling * pack.drillingArm * pack.drillingArm);
    }
    pack.slippingMass = unit / slipping;
}

POLHODE_INLINE void updateEffectiveMasses(ContactPack& pack, const LaneArrays& lanes) {
    const PackInverseMass a = gatherInverseMasses(lanes.inverseMasses, pack.slotsA);
    const PackInverseMass b = gatherInverseMasses(lanes.inverseMasses, pack.slotsB);
    pack.inverseMassA = a.inverseMass;
    pack.inverseMassB = b.inverseMass;
    const PackPair pair{{}, {}, a.inverseMass, b.inverseMass, lanes.freedomY};
    const Pack least = immobileShare * (a.inverseMass + b.inverseMass);
    for (PackPoint& point : pack.points) {
        point.row.updateResponse(a, b);
        point.mass = inverseOrZero(point.row.coupling(point.row, pair), least);
    }
    updateFrictionMasses(pack, pair, a, b);
}

/// `PackRow::setImpulse` for both at once, which takes half as long.
POLHODE_INLINE void setImpulses(std::array<PackRow, 2>& rows, PackPair& pair, const Pack& wanted0,
                                const Pack& wanted1) {
    auto& [first, second] = rows;
    const Pack change0 = wanted0 - first.impulse;
    const Pack change1 = wanted1 - second.impulse;
    pair.push(change0 * first.direction + change1 * second.direction,
              change0 * first.turnA + change1 * second.turnA,
              change0 * first.turnB + change1 * second.turnB);
    first.impulse = wanted0;
    second.impulse = wanted1;
}

// The impulse must lie in the friction ellipsoid. If the impulse that stops all slip is outside it,
// this takes a projected gradient step, since only that converges to friction that opposes the
// slip.
POLHODE_INLINE void solveSliding(ContactPack& pack, PackPair& pair, const Pack& load) {
    auto& [first, second] = pack.sliding;
    const Pack limit = pack.coefficient * load;
    const Pack slip0 = first.rate(pair);
    const Pack slip1 = second.rate(pair);
    // Drilling is measured as the force that would give its torque at the drilling arm.
    PackVec stuck{first.impulse - (pack.slidingMass[0] * slip0 + pack.slidingMass[1] * slip1),
                  second.impulse - (pack.slidingMass[1] * slip0 + pack.slidingMass[2] * slip1),
                  {}};
    PackVec slipping{
        first.impulse - pack.slippingMass * slip0, second.impulse - pack.slippingMass * slip1, {}};
    if (!pack.angularRows.empty()) {
        const Pack rate = pack.angularRows[0].turnRate(pair);
        const Pack& torque = pack.angularRows[0].impulse;
        stuck.z = pack.inverseDrillingArm * (torque - pack.drillingMass * rate);
        slipping.z = pack.inverseDrillingArm * torque - pack.slippingMass * pack.drillingArm * rate;
    }
    const Mask slips = dot(stuck, stuck) > limit * limit;
    const Pack share = shareWithin(limit, dot(slipping, slipping));
    setImpulses(pack.sliding, pair, where(slips, share * slipping.x, stuck.x),
                where(slips, share * slipping.y, stuck.y));
    if (!pack.angularRows.empty()) {
        pack.angularRows[0].setTorque(pair,
                                      pack.drillingArm * where(slips, share * slipping.z, stuck.z));
    }
}

POLHODE_INLINE void solveRolling(ContactPack& pack, PackPair& pair, const Pack& load) {
    PackRow& first = pack.angularRows[1];
    PackRow& second = pack.angularRows[2];
    const Pack rate0 = first.turnRate(pair);
    const Pack rate1 = second.turnRate(pair);
    const Pack limit = load * (pack.detail->rollingFriction +
                               pack.detail->rollingDamping * rootOf(rate0 * rate0 + rate1 * rate1));
    const Pack wanted0 = first.impulse - pack.detail->rollingMass * rate0;
    const Pack wanted1 = second.impulse - pack.detail->rollingMass * rate1;
    const Pack share = shareWithin(limit, wanted0 * wanted0 + wanted1 * wanted1);
    first.setTorque(pair, share * wanted0);
    second.setTorque(pair, share * wanted1);
}

POLHODE_INLINE void solveFriction(ContactPack& pack, PackPair& pair, const Pack& load) {
    solveSliding(pack, pair, load);
    if (pack.angularRows.size() > 1) {
        solveRolling(pack, pair, load);
    }
}

/// Moves the friction, in the lanes where a point that did not count as touching bears a load.
POLHODE_INLINE void followLoad(ContactPack& pack, PackPair& pair, const LaneArrays& lanes) {
    Mask moved;
    for (const PackPoint& point : pack.points) {
        moved = moved | ((point.row.impulse > 0) & ~pack.detailOf(point).touching);
    }
    if (!any(moved)) {
        return;
    }
    for (PackRow& row : pack.sliding) {
        row.push(pair, -row.impulse);
        row.impulse = where(~moved, row.impulse);
    }
    placeFriction(pack);
    updateEffectiveMasses(pack, lanes);
    const PackPair drift = pairOf(pack, lanes.drifted, lanes.freedomY);
    for (PackRow& row : pack.sliding) {
        row.push(pair, row.impulse);
        row.driftRate = row.rate(drift);
    }
}

} // namespace polhode
