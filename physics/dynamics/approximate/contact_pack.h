#pragma once

// Eight manifolds in SIMD lanes, each found once and kept for a whole stride. Their Jacobians stay
// fixed, and each gap is integrated from its row's rate. Unlike anchors that turn with their
// bodies, this stays right for a ball or a top however fast it spins.

#include "physics/dynamics/approximate/pack_row.h"

#include <span>

namespace polhode {

/// A lane with fewer points than its pack has a zero normal here.
struct PackPoint {
    PackRow row;
    Pack mass;
    Pack gap;
    Pack approach; ///< its closing speed before the solve
    Pack rebound;  ///< its target speed of separation, from restitution
};

/// What most sweeps do not read of a pack. It is kept apart, as a large heap is swept only as fast
/// as memory can deliver it.
struct PackDetail {
    struct Point {
        PackVec armA;
        Pack measuredGap; ///< where the manifold was found
        Pack easing;      ///< how far it is to be moved out, in position only
        Mask touching;    ///< it counts towards the centroid where friction acts
    };

    Mask struck;
    Pack rollingMass;
    Pack rollingFriction;
    Pack rollingDamping;
    Pack restitution;
    Pack patchRadius;
    Pack staticCoefficient;
    Pack levelGap;
    PackVec apart; ///< from b's centre to a's
};

struct ContactPack {
    PackSlots slotsA; ///< an empty lane has a spare slot
    PackSlots slotsB;
    /// Where b's velocity is written: a spare slot, for scenery.
    PackSlots targetsB;
    std::span<PackPoint> points;
    /// None; or drilling; or drilling and two of rolling.
    std::span<PackRow> angularRows;
    PackDetail* detail = nullptr;
    PackDetail::Point* pointDetails = nullptr;
    bool anyStruck = false;
    bool anyBouncing = false;
    Pack inverseMassA;
    Pack inverseMassB;

    std::array<PackRow, 2> sliding;
    std::array<Pack, 3> slidingMass; ///< its entries 00, 01 and 11
    Pack slippingMass;               ///< the least, in any direction of slip
    Pack coefficient;
    Pack impactWork;   ///< what the law of restitution predicts
    Pack frictionWork; ///< while slipping
    Pack drillingMass;
    Pack drillingArm; ///< the greatest torque over the greatest force
    Pack inverseDrillingArm;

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

/// The packs must hold their points' normals, arms and gaps, their tangents, their materials and
/// their warm start impulses. This completes their rows, and applies the warm start.
/// Packs that are `late` join in the middle of a stride, and their gaps are brought up to date.
void startContacts(std::span<ContactPack> packs, const LaneArrays& lanes, bool late);

/// One Gauss-Seidel sweep of a kick. The warm start must already have been applied.
void solveContacts(std::span<ContactPack> packs, const LaneArrays& lanes, const PackPass& pass);

/// Books the last kick's work. Unless the step is 0, it then updates the gaps for the drift and
/// takes the relaxing sweep.
void relaxContacts(std::span<ContactPack> packs, const LaneArrays& lanes, const PackPass& pass);

/// One sweep of position correction, towards each point's `easing`. The velocity arrays hold
/// displacements.
void easeContacts(std::span<ContactPack> packs, const LaneArrays& lanes);

} // namespace polhode
