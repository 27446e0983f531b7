#pragma once

// Most contacts of a moving heap are open, and stay so for the whole stride. They are deferred: in
// each sub-step only a lower bound on their gap is worked out, from how their bodies have moved,
//     gap >= start + n . (shift of a - shift of b) - |n x turn of a| r_a - |n x turn of b| r_b,
// and one joins the sweeps before the drift in which that could reach zero.

#include "physics/dynamics/approximate/contact_pack.h"
#include "physics/dynamics/approximate/stride_contact.h"

#include <vector>

namespace polhode {

/// The bound is in single precision, so this share of a body's size is taken off it.
inline constexpr float gapRoundingShare = 1e-4F;

/// Its storage is reused.
class GapWatch {
public:
    struct alignas(Pack) Watched {
        PackSlots slotsA;
        PackSlots slotsB;
        PackVec normal;
        Pack gap; ///< at the start of the stride
    };

    /// Watches those of these contacts that are deferred, and no others.
    void start(std::span<ContactEntry> entries);

    /// Adds to `closing` the contacts that could close in this time at the bodies' present
    /// velocities, and stops watching them.
    void takeClosing(const LaneArrays& lanes, float time, std::vector<ContactEntry*>& closing);
    void takeAll(std::vector<ContactEntry*>& all);

private:
    std::vector<Watched> packs_;
    std::vector<ContactEntry*> entries_; ///< lane by lane; null once it is taken
    std::vector<ContactEntry**>
        closed_; ///< the lanes that have just closed, while they are fetched
};

} // namespace polhode
