#include "physics/dynamics/approximate/contact_pack.h"

#include "physics/core/prefetch.h"
#include "physics/dynamics/approximate/pack_sweep.h"

namespace polhode {
namespace {

/// The processor drops a prefetch while some twenty loads are under way, and a pack takes twice as
/// many. So it is fetched in slices, with work in between.
constexpr std::size_t prefetchSlices = 6;

/// How many packs ahead they are fetched. Those of balls take half as long.
constexpr std::size_t leadOf(const auto& pack) {
    return hasLevers<decltype(pack)> ? 2 : 4;
}

/// Prefetches a slice of each entry that lies `lead` times the list's length after one of these.
/// Packs and their rows lie in order, and it does no harm to prefetch beyond the last.
template <std::size_t Slice, class Entry>
POLHODE_INLINE void prefetchSliceAfter(std::span<Entry> present, std::size_t lead) {
    constexpr std::size_t lines = (sizeof(Entry) + cacheLine - 1) / cacheLine;
    for (const Entry& entry : present) {
        const char* coming = reinterpret_cast<const char*>(&entry) + lead * present.size_bytes();
#pragma GCC unroll 8
        for (std::size_t line = lines * Slice / prefetchSlices;
             line < lines * (Slice + 1) / prefetchSlices; ++line) {
            __builtin_prefetch(coming + line * cacheLine);
        }
    }
}

template <std::size_t... Slices>
POLHODE_INLINE void prefetchComing(auto& pack) {
    (prefetchSliceAfter<Slices>(std::span(&pack, 1), leadOf(pack)), ...);
    if constexpr (hasLevers<decltype(pack)>) {
        (prefetchSliceAfter<Slices>(pack.points, leadOf(pack)), ...);
        (prefetchSliceAfter<Slices>(pack.angularRows, leadOf(pack)), ...);
    }
    asm volatile("" ::: "memory"); // keeps the slices apart
}

POLHODE_INLINE void placeRows(ContactPack& pack) {
    for (PackPoint& point : pack.points) {
        const PackVec& arm = pack.detailOf(point).armA;
        point.row.leverA = cross(arm, point.row.direction);
        point.row.leverB = cross(arm + pack.detail->apart, point.row.direction);
    }
}

template <class Packed>
POLHODE_INLINE void startPacks(std::span<Packed> packs, const LaneArrays& lanes, bool late) {
    for (Packed& pack : packs) {
        if constexpr (hasLevers<Packed>) {
            placeRows(pack);
        }
        if (late) {
            const auto moved = pairOf(pack, lanes.moved, lanes.freedomY);
            for (auto& point : pack.points) {
                point.gap += point.row.rate(moved);
            }
        }
        if constexpr (hasLevers<Packed>) {
            placeFriction(pack);
        }
        updateEffectiveMasses(pack, lanes);

        const auto start = pairOf(pack, late ? lanes.drifted : lanes.unpushed, lanes.freedomY);
        PackVec slip{pack.sliding[0].rate(start), pack.sliding[1].rate(start), {}};
        if constexpr (hasLevers<Packed>) {
            slip.z = pack.angularRows.empty() ? Pack{}
                                              : pack.drillingArm * pack.angularRows[0].rate(start);
        }
        pack.coefficient = where(dot(slip, slip) > creepSpeed * creepSpeed, pack.coefficient,
                                 pack.surface().staticCoefficient);
        for (auto& point : pack.points) {
            point.approach = -point.row.rate(start);
        }
        const auto drift = pairOf(pack, lanes.drifted, lanes.freedomY);
        onAllRows<NoteDriftRate>(pack, drift);

        auto pair = pairOf(pack, lanes.velocity, lanes.freedomY);
        onAllRows<ApplyWarmStart>(pack, pair);
        storePair(pack, pair, lanes.velocity);
    }
}

template <class Packed>
POLHODE_INLINE void solvePacks(std::span<Packed> packs, const LaneArrays& lanes, PackPass pass) {
    for (Packed& pack : packs) {
        prefetchComing<0, 1>(pack);
        if (pass.scale != 1) {
            onAllRows<Rescale>(pack, pass.scale);
        }
        auto pair = pairOf(pack, lanes.velocity, lanes.freedomY);
        prefetchComing<2, 3>(pack);
        sweepPack(pack, pair, lanes, pass);
        prefetchComing<4, 5>(pack);
        storePair(pack, pair, lanes.velocity);
    }
}

template <class Packed>
POLHODE_INLINE void relaxPacks(std::span<Packed> packs, const LaneArrays& lanes, PackPass pass) {
    pass.relaxing = true;
    for (Packed& pack : packs) {
        prefetchComing<0>(pack);
        const auto drift = pairOf(pack, lanes.drifted, lanes.freedomY);
        prefetchComing<1>(pack);
        Pack work;
        for (auto& point : pack.points) {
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
        if (hasLevers<Packed> && any(drift.a.inertiaChanged + drift.b.inertiaChanged > 0)) {
            updateEffectiveMasses(pack, lanes);
        }
        auto pair = pairOf(pack, lanes.velocity, lanes.freedomY);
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

template <class Packed>
POLHODE_INLINE void easePacks(std::span<Packed> packs, const LaneArrays& lanes) {
    for (Packed& pack : packs) {
        auto pair = pairOf(pack, lanes.velocity, lanes.freedomY);
        for (auto& point : pack.points) {
            Pack easing;
            if constexpr (hasLevers<Packed>) {
                easing = pack.detailOf(point).easing;
            }
            const Pack wanted = where(easing > 0, easing, -larger(point.gap, {}));
            point.row.setImpulse(
                pair, larger(point.row.impulse + point.mass * (wanted - point.row.rate(pair)), {}));
        }
        storePair(pack, pair, lanes.velocity);
    }
}

} // namespace

template <class Packed>
void PackPasses<Packed>::start(std::span<Packed> packs, const LaneArrays& lanes, bool late) {
    vectorised<startPacks<Packed>>(packs, lanes, late);
}

template <class Packed>
void PackPasses<Packed>::solve(std::span<Packed> packs, const LaneArrays& lanes,
                               const PackPass& pass) {
    vectorised<solvePacks<Packed>>(packs, lanes, pass);
}

template <class Packed>
void PackPasses<Packed>::relax(std::span<Packed> packs, const LaneArrays& lanes,
                               const PackPass& pass) {
    vectorised<relaxPacks<Packed>>(packs, lanes, pass);
}

template <class Packed>
void PackPasses<Packed>::ease(std::span<Packed> packs, const LaneArrays& lanes) {
    vectorised<easePacks<Packed>>(packs, lanes);
}

template struct PackPasses<ContactPack>;
template struct PackPasses<BallPack>;

} // namespace polhode
