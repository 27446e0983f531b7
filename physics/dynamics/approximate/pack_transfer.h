#pragma once

// Moves contacts into a pack's lanes and their results out, eight at a time by transposition.

#include "physics/dynamics/approximate/pack_plan.h"

namespace polhode {

struct PackFilling {
    int dynamicCount; ///< of the slots, which come first
    int spareSlot;    ///< an immovable dummy body, which no other thread uses
    double duration;  ///< of the stride
    float kick;       ///< the span of time whose impulses the rows hold
};

/// Writes all that `startContacts` needs. The pack must have room for the plan's rows.
void fillPack(const PackPlan& plan, const PackFilling& filling, ContactPack& pack);

/// Writes each contact's warm start at its number, and returns the outcomes lane by lane.
std::array<ContactOutcome, packSize> emptyPack(const PackPlan& plan, const ContactPack& pack,
                                               float kick, std::span<WarmStart> warmStarts);

} // namespace polhode
