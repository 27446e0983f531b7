#pragma once

#include "physics/dynamics/approximate/contact_pack.h"
#include "physics/dynamics/approximate/stride_contact.h"
#include "physics/dynamics/solver/colouring.h"

#include <vector>

namespace polhode {

/// The contacts that share a pack. No two of them share a body that can move.
struct PackPlan {
    std::array<const ContactEntry*, packSize> lanes{}; ///< only the first `count` are in use
    std::size_t count = 0;
    std::size_t points = 0;
    std::size_t angularRows = 0;
    bool ofBalls = true; ///< it is for a `BallPack`

    std::span<const ContactEntry* const> entries() const { return {lanes.data(), count}; }
};

/// Groups contacts into packs by graph colouring. Its storage is reused.
class PackPlanner {
public:
    /// Adds plans for these contacts, and empties the list. `colours` is scratch, with one for each
    /// slot that can move: all zero, before and after.
    void plan(std::vector<const ContactEntry*>& waiting, std::span<Colours> colours,
              std::vector<PackPlan>& plans);

private:
    std::vector<std::vector<const ContactEntry*>> buckets_; ///< by colour, then by points
};

} // namespace polhode
