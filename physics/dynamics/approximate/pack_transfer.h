#pragma once

// Moves contacts into a pack's lanes and their results out, eight at a time by transposition.

#include "physics/dynamics/approximate/ball_pack.h"
#include "physics/dynamics/approximate/pack_plan.h"

namespace polhode {

struct PackFilling {
    int dynamicCount; ///< of the slots, which come first
    int spareSlot;    ///< an immovable dummy body, which no other thread uses
    double duration;  ///< of the stride
    float kick;       ///< the span of time whose impulses the rows hold
};

using PackOutcomes = std::array<ContactOutcome, packSize>;

/// For a `ContactPack` or a `BallPack`.
template <class Packed>
struct PackTransfer {
    /// Writes all that `PackPasses::start` needs. The pack must have room for the plan's rows.
    static void fill(const PackPlan& plan, const PackFilling& filling, Packed& pack);

    /// Writes each contact's warm start at its number, and returns the outcomes lane by lane.
    static PackOutcomes empty(const PackPlan& plan, const Packed& pack, float kick,
                              std::span<WarmStart> warmStarts);
};

} // namespace polhode
