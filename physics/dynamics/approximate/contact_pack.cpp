#include "physics/dynamics/approximate/contact_pack.h"

#include "physics/core/prefetch.h"
#include "physics/dynamics/approximate/pack_sweep.h"

namespace polhode {
namespace {

/// The processor drops a prefetch while some twenty loads are under way, and a pack takes twice as
/// many. So it is fetched in slices, with work in between.
constexpr std::size_t prefetchSlices = 6;

/// Prefetches a slice of each entry that lies twice the list's length after one of these. Packs and
/// their rows lie in order, and it does no harm to prefetch beyond the last.
template <std::size_t Slice, class Entry>
POLHODE_INLINE void prefetchSliceAfter(std::span<Entry> present) {
    constexpr std::size_t lines = (sizeof(Entry) + cacheLine - 1) / cacheLine;
    for (const Entry& entry : present) {
        const char* coming = reinterpret_cast<const char*>(&entry) + 2 * present.size_bytes();
#pragma GCC unroll 8
        for (std::size_t line = lines * Slice / prefetchSlices;
             line < lines * (Slice + 1) / prefetchSlices; ++line) {
            __builtin_prefetch(coming + line * cacheLine);
        }
    }
}

template <std::size_t... Slices>
POLHODE_INLINE void prefetchComing(ContactPack& pack) {
    (prefetchSliceAfter<Slices>(std::span(&pack, 1)), ...);
    (prefetchSliceAfter<Slices>(pack.points), ...);
    (prefetchSliceAfter<Slices>(pack.angularRows), ...);
    asm volatile("" ::: "memory"); // keeps the slices apart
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
        prefetchComing<0, 1>(pack);
        if (pass.scale != 1) {
            onAllRows<Rescale>(pack, pass.scale);
        }
        PackPair pair = pairOf(pack, lanes.velocity, lanes.freedomY);
        prefetchComing<2, 3>(pack);
        sweepPack(pack, pair, lanes, pass);
        prefetchComing<4, 5>(pack);
        storePair(pack, pair, lanes.velocity);
    }
}

POLHODE_INLINE void relaxPacks(std::span<ContactPack> packs, const LaneArrays& lanes,
                               PackPass pass) {
    pass.relaxing = true;
    for (ContactPack& pack : packs) {
        prefetchComing<0>(pack);
        const PackPair drift = pairOf(pack, lanes.drifted, lanes.freedomY);
        prefetchComing<1>(pack);
        Pack work;
        for (PackPoint& point : pack.points) {
            bookNormal(pack, point, drift, pass, work);
            point.gap += pass.step * point.row.driftRate;
            point.approach = -point.row.driftRate;
        }
        prefetchComing<2>(pack);
        onFrictionRows<BookFriction>(pack, drift, work, pack.frictionWork);
        prefetchComing<3>(pack);
        if (pass.step == 0) {
            continue;
        }
        if (any(drift.a.inertiaChanged + drift.b.inertiaChanged > 0)) {
            updateEffectiveMasses(pack, lanes);
        }
        PackPair pair = pairOf(pack, lanes.velocity, lanes.freedomY);
        prefetchComing<4>(pack);
        if (pack.anyStruck && pack.anyBouncing) {
            sweepRebound(pack, pair, lanes, pass, larger(-work, {}));
        } else {
            sweepPack(pack, pair, lanes, pass);
        }
        prefetchComing<5>(pack);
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
