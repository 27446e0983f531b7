#pragma once

// Eight manifolds in SIMD lanes, each found once and kept for a whole stride. Their Jacobians stay
// fixed, and each gap is integrated from its row's rate. Unlike anchors that turn with their
// bodies, this stays right for a ball or a top however fast it spins.

#include "physics/dynamics/approximate/pack_row.h"

#include <span>
#include <type_traits>

namespace polhode {

/// A lane with fewer points than its pack has a zero normal here.
template <class Jacobian>
struct PointOf {
    RowOf<Jacobian> row;
    Pack mass;
    Pack gap;
    Pack approach; ///< its closing speed before the solve
    Pack rebound;  ///< its target speed of separation, from restitution
};

using PackPoint = PointOf<PackJacobian>;

/// What any pack needs only as it starts, or in an impact.
struct PackSurface {
    Mask struck;
    Pack restitution;
    Pack staticCoefficient;
};

/// What most sweeps do not read of a pack. It is kept apart, as a large heap is swept only as fast
/// as memory can deliver it.
struct PackDetail : PackSurface {
    struct Point {
        PackVec armA;
        Pack measuredGap; ///< where the manifold was found
        Pack easing;      ///< how far it is to be moved out, in position only
        Mask touching;    ///< it counts towards the centroid where friction acts
    };

    Pack rollingMass;
    Pack rollingFriction;
    Pack rollingDamping;
    Pack patchRadius;
    Pack levelGap;
    PackVec apart; ///< from b's centre to a's
};

/// What `ContactPack` and `BallPack` have in common.
struct PackCore {
    PackSlots slotsA; ///< an empty lane has a spare slot
    PackSlots slotsB;
    /// Where b's velocity is written: a spare slot, for scenery.
    PackSlots targetsB;
    bool anyStruck = false;
    bool anyBouncing = false;
    Pack inverseMassA;
    Pack inverseMassB;
    Pack coefficient;
    Pack impactWork;   ///< what the law of restitution predicts
    Pack frictionWork; ///< while slipping
};

struct ContactPack : PackCore {
    std::span<PackPoint> points;
    /// None; or drilling; or drilling and two of rolling.
    std::span<PackRow> angularRows;
    PackDetail* detail = nullptr;
    PackDetail::Point* pointDetails = nullptr;

    std::array<PackRow, 2> sliding;
    std::array<Pack, 3> slidingMass; ///< its entries 00, 01 and 11
    Pack slippingMass;               ///< the least, in any direction of slip
    Pack drillingMass;
    Pack drillingArm; ///< the greatest torque over the greatest force
    Pack inverseDrillingArm;

    PackSurface& surface() const { return *detail; }
    PackDetail::Point& detailOf(const PackPoint& point) const {
        return pointDetails[&point - points.data()];
    }
};

/// A `Pass`, in single precision. Compliance is given for scenery, then for a body that moves.
struct PackPass {
    bool relaxing = true;
    float step = 0;
    float scale = 1; ///< the warm start's factor on the last kick's impulses
    float bounceSpeed = 0;
    std::array<float, 2> biasRate{};
    std::array<float, 2> share{1, 1};
};

/// Where `LaneArrays::moved` keeps the most that a body's surface moves for each radian (m).
inline constexpr int swingRadiusLane = 6;

/// The bodies' arrays, by slot: see `BodyLanes`.
struct LaneArrays {
    Pack* velocity;
    const Pack* unpushed;
    const Pack* drifted;
    const Pack* moved;
    Pack* withheld;
    const Pack* inverseMasses;
    float freedomY;
};

POLHODE_INLINE PackPair pairOf(const ContactPack& pack, const Pack* motions, float freedomY) {
    return {gatherMotion(motions, pack.slotsA), gatherMotion(motions, pack.slotsB),
            pack.inverseMassA, pack.inverseMassB, freedomY};
}

POLHODE_INLINE void storePair(const ContactPack& pack, const PackPair& pair, Pack* motions) {
    scatterMotion(motions, pack.slotsA, pair.a);
    scatterMotion(motions, pack.targetsB, pair.b);
}

/// Whether a pack is of the general form, whose rows have levers.
template <class Packed>
inline constexpr bool hasLevers = std::is_same_v<std::remove_cvref_t<Packed>, ContactPack>;

/// The passes over a list of `ContactPack` or of `BallPack`.
template <class Packed>
struct PackPasses {
    /// The packs must have been filled. This completes their rows, and applies the warm start.
    /// Packs that are `late` join in the middle of a stride, and their gaps are brought up to date.
    static void start(std::span<Packed> packs, const LaneArrays& lanes, bool late);

    /// One Gauss-Seidel sweep of a kick. The warm start must already have been applied.
    static void solve(std::span<Packed> packs, const LaneArrays& lanes, const PackPass& pass);

    /// Books the last kick's work. Unless the step is 0, it then updates the gaps for the drift and
    /// takes the relaxing sweep.
    static void relax(std::span<Packed> packs, const LaneArrays& lanes, const PackPass& pass);

    /// One sweep of position correction, towards each point's `easing`. The velocity arrays hold
    /// displacements.
    static void ease(std::span<Packed> packs, const LaneArrays& lanes);
};

} // namespace polhode
