#pragma once

#include "physics/dynamics/approximate/contact_finder.h"
#include "physics/dynamics/approximate/gap_watch.h"
#include "physics/dynamics/approximate/pack_store.h"
#include "physics/dynamics/approximate/pack_transfer.h"
#include "physics/dynamics/approximate/stride_body.h"

#include <deque>

namespace polhode {

/// The contacts of one part of the `Dissection`, which one thread solves in SIMD packs. Its storage
/// is reused.
class alignas(64) ContactBatch {
public:
    /// What the batches share in a stride.
    struct Setting {
        const ContactFinder* finder;
        std::span<const StrideBody> bodies;
        std::span<Colours> colours; ///< see `PackPlanner`
        LaneArrays lanes;
        double duration;
        double kick; ///< the length of the first kick, and of the last (s)
    };

    std::vector<ContactEntry> members;

    /// Groups the contacts that are not deferred into packs.
    void plan(std::span<Colours> colours);

    PackCounts counts() const;
    /// Takes the storage for those counts from the front of `free`.
    void takeRoom(PackRoom& free) { room_ = free.takeFront(counts()); }

    /// Fills and warm starts each pack while it is in the cache. `spareSlot` is an immovable dummy
    /// body that only this batch uses.
    void fill(const Setting& setting, int spareSlot);

    /// Deferred contacts that could close in the coming drift join this sweep, and all later ones.
    void solve(const Setting& setting, const PackPass& pass);
    void relax(const Setting& setting, const PackPass& pass);

    /// Books the last kick, and returns the work. It writes its contacts' warm starts by number,
    /// and the outcomes of those that were solved in the order of `members`.
    Ledger store(const Setting& setting, double bounceSpeed, std::span<WarmStart> warmStarts,
                 std::span<ContactOutcome> outcomes);

    /// After `store`, this readies every contact for `ease`, which takes one sweep.
    void startEasing(const Setting& setting);
    void ease(const Setting& setting);

private:
    /// The packs of the contacts that were deferred at first. The lists may have some to spare.
    struct LateRoom {
        PackStore<std::allocator> store;
        std::deque<ManifoldPoints> manifolds;
        std::size_t manifoldCount = 0;
    };

    std::span<ContactPack> latePacks() { return late_.store.room().packs.first(latePlans_.size()); }
    /// Calls `visit(plans, packs)` for each of its lists, in the order of a sweep.
    template <class Visitor>
    void forEachList(Visitor visit) {
        visit(ballPlans_, room_.ballPacks);
        visit(plans_, room_.packs);
        visit(latePlans_, latePacks());
    }
    PackFilling fillingOf(const Setting& setting) const;
    /// Adds packs for the contacts in `closing_`.
    void admit(const Setting& setting);

    PackPlanner planner_;
    std::vector<const ContactEntry*> waiting_;
    std::vector<PackPlan> plans_;
    std::vector<PackPlan> ballPlans_;
    PackRoom room_;
    int spareSlot_ = 0;

    GapWatch watch_;
    std::vector<ContactEntry*> closing_;
    std::vector<PackPlan> latePlans_;
    LateRoom late_;
};

} // namespace polhode
