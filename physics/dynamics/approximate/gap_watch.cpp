#include "physics/dynamics/approximate/gap_watch.h"

#include "physics/core/prefetch.h"
#include "physics/dynamics/approximate/scratch.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// The prefetch distance, in packs.
constexpr std::size_t watchLead = 12;

struct PackReach {
    PackVec shift;
    Pack swing; ///< the most that turning moves the surface along the normal
};

POLHODE_INLINE PackReach reachIn(const LaneArrays& lanes, const PackSlots& slots,
                                 const PackVec& normal, float time) {
    std::array<Pack, packSize> moved;
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < packSize; ++lane) {
        moved[lane] = lanes.moved[slots[lane]] + time * lanes.velocity[slots[lane]];
    }
    const auto p = transposed(moved);
    const PackVec turn = cross(normal, {p[3], p[4], p[5]});
    return {{p[0], p[1], p[2]}, p[swingRadiusLane] * rootOf(dot(turn, turn))};
}

POLHODE_INLINE void findClosing(std::span<GapWatch::Watched> packs, ContactEntry** entries,
                                const LaneArrays* lanes, float time,
                                std::vector<ContactEntry**>* closing) {
    for (GapWatch::Watched& pack : packs) {
        prefetch(*std::min(&pack + watchLead, &packs.back()));
        const PackReach a = reachIn(*lanes, pack.slotsA, pack.normal, time);
        const PackReach b = reachIn(*lanes, pack.slotsB, pack.normal, time);
        const Mask closes = ~(pack.gap + dot(pack.normal, a.shift - b.shift) > a.swing + b.swing);
        if (any(closes)) {
            for (std::size_t lane = 0; lane < packSize; ++lane) {
                if (closes.lanes[lane] != 0) {
                    prefetch(entries[lane]);
                    closing->push_back(entries + lane);
                }
            }
            pack.gap = where(closes, filled(absentGap), pack.gap);
        }
        entries += packSize;
    }
}

} // namespace

void GapWatch::start(std::span<ContactEntry> entries) {
    clearAndTrim(entries_);
    clearAndTrim(packs_);
    for (ContactEntry& entry : entries) {
        if (entry.points == 0) {
            prefetch(entry.contact->size);
            prefetch(entry.contact->startGap);
            entries_.push_back(&entry);
        }
    }
    packs_.resize((entries_.size() + packSize - 1) / packSize);
    for (std::size_t i = 0; i < packs_.size() * packSize; ++i) {
        // Lanes to spare repeat the last contact's bodies, which no other thread moves.
        const ContactEntry& entry = *entries_[std::min(i, entries_.size() - 1)];
        const StrideContact& contact = *entry.contact;
        Watched& pack = packs_[i / packSize];
        const std::size_t lane = i % packSize;
        pack.slotsA[lane] = entry.slotA;
        pack.slotsB[lane] = entry.slotB;
        pack.normal.x.lanes[lane] = contact.axis.x();
        pack.normal.y.lanes[lane] = contact.axis.y();
        pack.normal.z.lanes[lane] = contact.axis.z();
        pack.gap.lanes[lane] = contact.startGap - gapRoundingShare * contact.size;
    }
    entries_.resize(packs_.size() * packSize);
}

void GapWatch::takeClosing(const LaneArrays& lanes, float time,
                           std::vector<ContactEntry*>& closing) {
    closed_.clear();
    vectorised<findClosing>(std::span(packs_), entries_.data(), &lanes, time, &closed_);
    for (ContactEntry** entry : closed_) {
        if (*entry != nullptr) {
            prefetch(*(*entry)->contact);
            closing.push_back(std::exchange(*entry, nullptr));
        }
    }
}

void GapWatch::takeAll(std::vector<ContactEntry*>& all) {
    std::ranges::copy_if(entries_, std::back_inserter(all),
                         [](const ContactEntry* entry) { return entry != nullptr; });
    start({});
}

} // namespace polhode
