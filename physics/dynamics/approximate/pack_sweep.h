#pragma once

#include "physics/dynamics/approximate/ball_pack.h"
#include "physics/dynamics/approximate/compliance.h"

// One sweep of a `ContactPack` or a `BallPack`: its normals, its impacts and then its friction.

namespace polhode {

/// Sweeps of a pack with an impact. A bounce needs the manifold's points to converge, or a flat
/// landing would end in a spin. With no bounce, later sub-steps finish the convergence.
inline constexpr int bounceSweeps = 8;
inline constexpr int landingSweeps = 2;
/// Slip under this (m/s) is solver error, and static friction applies.
inline constexpr float creepSpeed = 1e-3F;

/// Calls `Action::on(row, arguments...)`. A lambda would not take its caller's instruction set.
template <class Action, class... Arguments>
POLHODE_INLINE void onFrictionRows(auto& pack, Arguments&... arguments) {
    Action::on(pack.sliding[0], arguments...);
    Action::on(pack.sliding[1], arguments...);
    for (auto& row : pack.angularRows) {
        Action::on(row, arguments...);
    }
}

template <class Action, class... Arguments>
POLHODE_INLINE void onAllRows(auto& pack, Arguments&... arguments) {
    for (auto& point : pack.points) {
        Action::on(point.row, arguments...);
    }
    onFrictionRows<Action>(pack, arguments...);
}

struct ApplyWarmStart {
    POLHODE_INLINE static void on(auto& row, auto& pair) { row.push(pair, row.impulse); }
};

struct NoteDriftRate {
    POLHODE_INLINE static void on(auto& row, const auto& drift) { row.driftRate = row.rate(drift); }
};

struct Rescale {
    POLHODE_INLINE static void on(auto& row, const float& scale) {
        row.impulse = scale * row.impulse;
    }
};

/// Sticking friction ideally does no work, so only slipping counts as a loss. The rest is
/// integration error.
struct BookFriction {
    POLHODE_INLINE static void on(auto& row, const auto& drift, Pack& work, Pack& slipWork) {
        const Pack before = row.driftRate;
        const Pack done = row.book(drift);
        const Pack sum = before + row.driftRate;
        work += done;
        slipWork += where(sum * sum > 4 * creepSpeed * creepSpeed, done);
    }
};

// While a point closes, an impulse P that takes its rate from u to v compresses it by the work
// P (u^2 - min(v, 0)^2) / 2 (v - u), and the law loses 1 - e^2 of that. All else that a normal
// does, such as sagging under a load, is the step's error.
POLHODE_INLINE void bookNormal(auto& pack, auto& point, const auto& drift, const PackPass& pass,
                               Pack& work) {
    const Pack before = point.row.driftRate;
    const Pack given = point.row.impulse + point.row.unbooked;
    const Pack done = point.row.book(drift);
    work += done;
    if (const Mask struck = (-before > pass.bounceSpeed) & (given > 0); any(struck)) {
        const Pack& after = point.row.driftRate;
        const Pack compression =
            where(after > 0, 0.5F * given * before * before / (before - after), done);
        pack.impactWork +=
            where(struck, (filled(1) - pack.surface().restitution * pack.surface().restitution) *
                              compression);
    }
}

/// The impulses of a relaxing sweep, taken s times, do the work s `opening` + s^2 `bending` / 2.
struct SumReboundWork {
    POLHODE_INLINE static void on(auto& row, const auto& before, const auto& after, Pack& opening,
                                  Pack& bending) {
        const Pack given = row.impulse + row.unbooked;
        opening += given * row.rate(before);
        bending += given * (row.rate(after) - row.rate(before));
    }
};

struct TakeBack {
    POLHODE_INLINE static void on(auto& row, auto& pair, const Pack& share) {
        row.setImpulse(pair, row.impulse - share * (row.impulse + row.unbooked));
    }
};

struct CarryOver {
    POLHODE_INLINE static void on(auto& row) { row.unbooked += row.impulse; }
};

struct TakeOut {
    POLHODE_INLINE static void on(auto& row, auto& pair, const Mask& lanes) {
        row.push(pair, where(lanes, row.impulse));
        row.impulse = where(~lanes, row.impulse);
    }
};

/// An open point is speculative: it may close its gap in the coming drift, and no more. Returns the
/// load, and adds to `arriving` the lanes in which a point that bore none has taken some.
POLHODE_INLINE Pack solveNormals(auto& pack, auto& pair, const PackPass& pass, Mask& arriving) {
    const Mask yields = pack.inverseMassB > 0;
    const Pack biasRate = where(yields, filled(pass.biasRate[1]), filled(pass.biasRate[0]));
    const Pack share = where(yields, filled(pass.share[1]), filled(pass.share[0]));
    const Pack fastest = filled(-static_cast<float>(maxPushSpeed));
    const float inverseStep = 1 / pass.step;
    Pack load;
    for (auto& point : pack.points) {
        auto& row = point.row;
        const Mask open = point.gap > 0;
        const Mask loaded = row.impulse > 0;
        Pack bias = where(open, inverseStep * point.gap, larger(biasRate * point.gap, fastest));
        Pack kept = where(open, filled(1), share);
        if (pass.relaxing) {
            const Mask leaving = point.rebound > 0;
            bias = where(leaving, -point.rebound, bias);
            kept = where(~open | loaded | leaving, kept);
        }
        const Pack wanted = kept * (row.impulse - point.mass * (row.rate(pair) + bias));
        const Mask pushes = wanted > 0;
        row.setImpulse(pair, where(pushes, wanted));
        arriving = arriving | (pushes & ~loaded);
        load += row.impulse;
    }
    return load;
}

POLHODE_INLINE int impactSweepsOf(const auto& pack) {
    return pack.anyBouncing && pack.points.size() > 1 ? bounceSweeps : landingSweeps;
}

// The drift will bring a speculative point exactly into touch, and the relaxing pass after it
// sends the point back at `restitution` times the speed that it came with.
POLHODE_INLINE void noteArrivals(auto& pack, auto& pair, const LaneArrays& lanes,
                                 const PackPass& pass, Mask arriving) {
    for (const auto& point : pack.points) {
        pack.surface().struck = pack.surface().struck | (arriving & (point.row.impulse > 0) &
                                                         (point.approach > pass.bounceSpeed));
    }
    pack.anyStruck = any(pack.surface().struck);
    pack.anyBouncing = any(pack.surface().struck & (pack.surface().restitution > 0));
    for (int sweep = 1; pack.anyBouncing && pack.points.size() > 1 && sweep < bounceSweeps;
         ++sweep) {
        solveNormals(pack, pair, pass, arriving);
    }
    for (auto& point : pack.points) {
        point.rebound = where(pack.surface().struck & (point.row.impulse > 0) &
                                  (point.approach > pass.bounceSpeed),
                              pack.surface().restitution * point.approach);
    }
    if constexpr (hasLevers<decltype(pack)>) {
        followLoad(pack, pair, lanes);
    }
}

POLHODE_INLINE void sweepPack(auto& pack, auto& pair, const LaneArrays& lanes,
                              const PackPass& pass) {
    for (int sweep = 0; sweep < (pack.anyStruck ? impactSweepsOf(pack) : 1); ++sweep) {
        Mask arriving;
        const Pack load = solveNormals(pack, pair, pass, arriving);
        if (sweep == 0 && !pass.relaxing && any(arriving)) {
            noteArrivals(pack, pair, lanes, pass, arriving);
        }
        solveFriction(pack, pair, load);
    }
}

// With friction, or at several points, a rebound at a given speed can add energy (Kane's example).
// It is weakened until it returns no more than the arrival took.
POLHODE_INLINE void sweepRebound(auto& pack, auto& pair, const LaneArrays& lanes,
                                 const PackPass& pass, const Pack& taken) {
    const auto before = pair;
    sweepPack(pack, pair, lanes, pass);
    Pack opening;
    Pack bending;
    onAllRows<SumReboundWork>(pack, before, pair, opening, bending);
    const Mask gains = pack.surface().struck & (bending > 0) & (opening + 0.5F * bending > taken);
    const Pack root = rootOf(larger(opening * opening + 2.F * bending * taken, {}));
    const Pack excess = where(gains, filled(1) - (root - opening) / bending);
    onAllRows<TakeBack>(pack, pair, excess);
}

// Takes impact impulses out of the warm start, since they do not recur in the next kick.
POLHODE_INLINE void forgetImpacts(auto& pack, const LaneArrays& lanes) {
    auto withheld = pairOf(pack, lanes.withheld, lanes.freedomY);
    onAllRows<TakeOut>(pack, withheld, pack.surface().struck);
    storePair(pack, withheld, lanes.withheld);
    for (auto& point : pack.points) {
        point.approach = where(~pack.surface().struck, point.approach);
        point.rebound = {};
    }
    pack.surface().struck = {};
    pack.anyStruck = false;
}

} // namespace polhode
