#include "physics/dynamics/approximate/contact_pack.h"

#include "physics/core/prefetch.h"
#include "physics/dynamics/approximate/pack_sweep.h"

namespace polhode {
namespace {

/// Prefetching is split in two, with work in between, because the processor can have only a few
/// loads outstanding.
POLHODE_INLINE void prefetchNextPoints(std::span<const ContactPack> packs,
                                       const ContactPack& present) {
    if (&present + 1 < std::to_address(packs.end())) {
        for (const PackPoint& point : (&present + 1)->points) {
            prefetch(point);
        }
        for (const PackRow& row : (&present + 1)->angularRows) {
            prefetch(row);
        }
    }
}

POLHODE_INLINE void prefetchNextPack(std::span<const ContactPack> packs,
                                     const ContactPack& present) {
    if (&present + 2 < std::to_address(packs.end())) {
        prefetch(*(&present + 2));
    }
}

POLHODE_INLINE void startPacks(std::span<ContactPack> packs, const LaneArrays& lanes, bool late) {
    for (ContactPack& pack : packs) {
        for (PackPoint& point : pack.points) {
            const PackVec& arm = pack.detailOf(point).armA;
            point.row.leverA = cross(arm, point.row.direction);
            point.row.leverB = cross(arm + pack.detail->apart, point.row.direction);
        }
        if (late) {
            const PackPair moved = pairOf(pack, lanes.moved, lanes.freedomY);
            for (PackPoint& point : pack.points) {
                point.gap += point.row.rate(moved);
            }
        }
        placeFriction(pack);
        updateEffectiveMasses(pack, lanes);

        const PackPair start = pairOf(pack, late ? lanes.drifted : lanes.unpushed, lanes.freedomY);
        const Pack drilling =
            pack.angularRows.empty() ? Pack{} : pack.drillingArm * pack.angularRows[0].rate(start);
        const PackVec slip{pack.sliding[0].rate(start), pack.sliding[1].rate(start), drilling};
        pack.coefficient = where(dot(slip, slip) > creepSpeed * creepSpeed, pack.coefficient,
                                 pack.detail->staticCoefficient);
        for (PackPoint& point : pack.points) {
            point.approach = -point.row.rate(start);
        }
        const PackPair drift = pairOf(pack, lanes.drifted, lanes.freedomY);
        onAllRows<NoteDriftRate>(pack, drift);

        PackPair pair = pairOf(pack, lanes.velocity, lanes.freedomY);
        onAllRows<ApplyWarmStart>(pack, pair);
        storePair(pack, pair, lanes.velocity);
    }
}

POLHODE_INLINE void solvePacks(std::span<ContactPack> packs, const LaneArrays& lanes,
                               PackPass pass) {
    for (ContactPack& pack : packs) {
        prefetchNextPoints(packs, pack);
        if (pass.scale != 1) {
            onAllRows<Rescale>(pack, pass.scale);
        }
        PackPair pair = pairOf(pack, lanes.velocity, lanes.freedomY);
        prefetchNextPack(packs, pack);
        sweepPack(pack, pair, lanes, pass);
        storePair(pack, pair, lanes.velocity);
    }
}

POLHODE_INLINE void relaxPacks(std::span<ContactPack> packs, const LaneArrays& lanes,
                               PackPass pass) {
    pass.relaxing = true;
    for (ContactPack& pack : packs) {
        prefetchNextPoints(packs, pack);
        const PackPair drift = pairOf(pack, lanes.drifted, lanes.freedomY);
        Pack work;
        for (PackPoint& point : pack.points) {
            bookNormal(pack, point, drift, pass, work);
            point.gap += pass.step * point.row.driftRate;
            point.approach = -point.row.driftRate;
        }
        onFrictionRows<BookFriction>(pack, drift, work, pack.frictionWork);
        prefetchNextPack(packs, pack);
        if (pass.step == 0) {
            continue;
        }
        if (any(drift.a.inertiaChanged + drift.b.inertiaChanged > 0)) {
            updateEffectiveMasses(pack, lanes);
        }
        PackPair pair = pairOf(pack, lanes.velocity, lanes.freedomY);
        if (pack.anyStruck && pack.anyBouncing) {
            sweepRebound(pack, pair, lanes, pass, larger(-work, {}));
        } else {
            sweepPack(pack, pair, lanes, pass);
        }
        storePair(pack, pair, lanes.velocity);
        onAllRows<CarryOver>(pack);
        if (pack.anyStruck) {
            forgetImpacts(pack, lanes);
        }
    }
}

POLHODE_INLINE void easePacks(std::span<ContactPack> packs, const LaneArrays& lanes) {
    for (ContactPack& pack : packs) {
        PackPair pair = pairOf(pack, lanes.velocity, lanes.freedomY);
        for (PackPoint& point : pack.points) {
            const Pack& easing = pack.detailOf(point).easing;
            const Pack wanted = where(easing > 0, easing, -larger(point.gap, {}));
            point.row.setImpulse(
                pair, larger(point.row.impulse + point.mass * (wanted - point.row.rate(pair)), {}));
        }
        storePair(pack, pair, lanes.velocity);
    }
}

} // namespace

void startContacts(std::span<ContactPack> packs, const LaneArrays& lanes, bool late) {
    vectorised<startPacks>(packs, lanes, late);
}

void solveContacts(std::span<ContactPack> packs, const LaneArrays& lanes, const PackPass& pass) {
    vectorised<solvePacks>(packs, lanes, pass);
}

void relaxContacts(std::span<ContactPack> packs, const LaneArrays& lanes, const PackPass& pass) {
    vectorised<relaxPacks>(packs, lanes, pass);
}

void easeContacts(std::span<ContactPack> packs, const LaneArrays& lanes) {
    vectorised<easePacks>(packs, lanes);
}

} // namespace polhode
