#pragma once

#include "physics/dynamics/approximate/contact_pack.h"
#include "physics/dynamics/approximate/stride_body.h"
#include "physics/dynamics/approximate/stride_contact.h"

namespace polhode {

/// The contacts of one part of the `Dissection`, which one thread solves in SIMD packs. Its storage
/// is reused.
class alignas(64) ContactBatch {
public:
    /// What a batch reads of its stride.
    struct Setting {
        std::span<const StrideContact> contacts;
        std::span<const StrideBody> bodies;
        int dynamicCount; ///< of the slots, which come first
        double duration;
        double kick; ///< the span of time whose impulses the rows hold
    };

    std::vector<int> members; ///< among the stride's contacts

    /// Where packs and their rows are kept.
    struct Room {
        std::span<ContactPack> packs;
        std::span<PackPoint> points;
        std::span<PackRow> angularRows;
    };

    /// Groups its contacts into packs by graph colouring. `colours` is scratch: all zero, one for
    /// each slot, before and after.
    void colour(const Setting& setting, std::span<std::uint64_t> colours);

    std::size_t packCount() const { return plans_.size(); }
    std::size_t pointCount() const;
    std::size_t angularRowCount() const;
    /// Takes the storage for those counts from the front of `free`.
    void takeRoom(Room& free);

    /// Fills and warm starts each pack while it is in the cache. `spareSlot` is an immovable dummy
    /// body that only this batch uses.
    void fill(const Setting& setting, const LaneArrays& lanes, int spareSlot);

    std::span<ContactPack> packs() const { return room_.packs; }

    /// Books the last kick, and writes its own contacts' warm starts and outcomes. Returns their
    /// work.
    Ledger store(const Setting& setting, double bounceSpeed, const LaneArrays& lanes,
                 std::span<WarmStart> warmStarts, std::span<ContactOutcome> outcomes) const;

private:
    /// Up to a pack of contacts. An empty lane has -1.
    struct Plan {
        PackSlots contacts;
        std::size_t points = 0;
        std::size_t angularRows = 0;
    };

    template <class Visitor>
    void forEachContactAhead(std::size_t plan, Visitor visit) const {
        for (std::size_t lane = 0; plan < plans_.size() && lane < packSize; ++lane) {
            visit(std::max(plans_[plan].contacts[lane], plans_[plan].contacts[0]));
        }
    }

    void planColour(const Setting& setting, std::span<std::vector<int>> bySize);

    std::vector<std::vector<int>> buckets_; ///< by colour, then by the number of points
    std::vector<int> waiting_;
    std::vector<Plan> plans_;
    Room room_;
};

} // namespace polhode
