#include "physics/dynamics/approximate/pack_plan.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace polhode {
namespace {

constexpr std::size_t sizesOfManifold = Manifold::capacity;

/// Scenery takes no colour, so the first body stands in for it.
int otherSlotOf(const ContactEntry& entry, std::span<const Colours> colours) {
    return std::cmp_less(entry.slotB, colours.size()) ? entry.slotB : entry.slotA;
}

/// Empties the buckets of one colour.
void planColour(std::span<std::vector<const ContactEntry*>> bySize, std::span<Colours> colours,
                std::vector<PackPlan>& plans) {
    PackPlan* plan = nullptr;
    for (std::vector<const ContactEntry*>& bucket : bySize) {
        for (const ContactEntry* entry : bucket) {
            if (plan == nullptr || plan->count == packSize) {
                plan = &plans.emplace_back();
            }
            plan->lanes[plan->count++] = entry;
            plan->points = entry->points;
            plan->angularRows = std::max<std::size_t>(plan->angularRows, entry->angularRows);
            plan->ofBalls = plan->ofBalls && entry->ofBalls;
            colours[entry->slotA] = colours[otherSlotOf(*entry, colours)] = 0;
        }
        bucket.clear();
    }
}

} // namespace

// The contacts of a body that has used every colour wait for another round.
void PackPlanner::plan(std::vector<const ContactEntry*>& waiting, std::span<Colours> colours,
                       std::vector<PackPlan>& plans) {
    while (!waiting.empty()) {
        Colours all = 0;
        std::erase_if(waiting, [&](const ContactEntry* entry) {
            const std::size_t free =
                takeColour(colours[entry->slotA], colours[otherSlotOf(*entry, colours)]);
            if (free == mostColours) {
                return false;
            }
            if (const Colours bit = Colours{1} << free; (all & bit) == 0) {
                all |= bit;
                buckets_.resize(std::max(buckets_.size(), (free + 1) * sizesOfManifold));
            }
            buckets_[free * sizesOfManifold + entry->points - 1].push_back(entry);
            return true;
        });
        for (std::size_t used = 0; std::cmp_less(used, std::countr_one(all)); ++used) {
            planColour(std::span(buckets_).subspan(used * sizesOfManifold, sizesOfManifold),
                       colours, plans);
        }
    }
}

} // namespace polhode
