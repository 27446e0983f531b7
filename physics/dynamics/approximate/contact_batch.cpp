#include "physics/dynamics/approximate/contact_batch.h"

#include "physics/core/prefetch.h"

#include <algorithm>
#include <functional>

namespace polhode {
namespace {

/// Colouring scatters the contacts in memory, so those of the packs after the i-th are prefetched:
/// first the contacts, and then the points that they lead to.
void prefetchAfter(std::span<const PackPlan> plans, std::size_t i) {
    const auto entriesOf = [&](std::size_t lead) {
        return i + lead < plans.size() ? plans[i + lead].entries()
                                       : std::span<const ContactEntry* const>();
    };
    for (const ContactEntry* entry : entriesOf(6)) {
        prefetch(*entry);
    }
    for (const ContactEntry* entry : entriesOf(4)) {
        prefetch(*entry->contact);
    }
    for (const ContactEntry* entry : entriesOf(2)) {
        prefetch(entry->contact->points.front().gap);
        prefetch(entry->contact->points.back().feature);
    }
}

Vec3 laneOf(const PackVec& pack, std::size_t lane) {
    return {pack.x.lanes[lane], pack.y.lanes[lane], pack.z.lanes[lane]};
}

/// The work that a kinematic body does through a row.
double workOfDriver(const PackRow& row, std::size_t lane, const Spatial& velocity) {
    return row.total.lanes[lane] * (laneOf(row.direction, lane).dot(velocity.linear) +
                                    laneOf(row.leverB, lane).dot(velocity.angular));
}

double workOfDriver(const ContactPack& pack, std::size_t lane, const Spatial& velocity) {
    double work = workOfDriver(pack.sliding[0], lane, velocity) +
                  workOfDriver(pack.sliding[1], lane, velocity);
    for (const PackPoint& point : pack.points) {
        work += workOfDriver(point.row, lane, velocity);
    }
    for (const PackRow& row : pack.angularRows) {
        work += workOfDriver(row, lane, velocity);
    }
    return work;
}

template <class Packed>
void bookPack(const ContactBatch::Setting& setting, const Packed& pack, Ledger& ledger) {
    double impact = 0;
    double friction = 0;
    for (std::size_t lane = 0; lane < packSize; ++lane) {
        impact += pack.impactWork.lanes[lane];
        friction += std::min(pack.frictionWork.lanes[lane], 0.F);
        if constexpr (hasLevers<Packed>) {
            if (const int slot = pack.slotsB[lane];
                slot != pack.targetsB[lane] && setting.bodies[slot].motion == Motion::Kinematic) {
                ledger.book(Account::Drive,
                            workOfDriver(pack, lane, setting.bodies[slot].velocity));
            }
        }
    }
    ledger.book(Account::Impact, impact);
    ledger.book(Account::Friction, friction);
}

} // namespace

void ContactBatch::plan(std::span<Colours> colours) {
    // Contacts of several points go first, so that they gather in a few colours and fill their
    // packs.
    for (const bool several : {true, false}) {
        for (const ContactEntry& entry : members) {
            if (several ? entry.points > 1 : entry.points == 1) {
                waiting_.push_back(&entry);
            }
        }
    }
    plans_.clear();
    planner_.plan(waiting_, colours, plans_);
    ballPlans_.clear();
    std::ranges::copy_if(plans_, std::back_inserter(ballPlans_), &PackPlan::ofBalls);
    std::erase_if(plans_, std::mem_fn(&PackPlan::ofBalls));
}

PackCounts ContactBatch::counts() const {
    PackCounts counts(plans_);
    counts += PackCounts(ballPlans_);
    return counts;
}

PackFilling ContactBatch::fillingOf(const Setting& setting) const {
    return {static_cast<int>(setting.colours.size()), spareSlot_, setting.duration,
            static_cast<float>(setting.kick)};
}

void ContactBatch::fill(const Setting& setting, int spareSlot) {
    spareSlot_ = spareSlot;
    if (isMostlyUnused(latePlans_.size(), late_.store.room().packs.size())) {
        late_ = {};
    }
    clearAndTrim(latePlans_);
    late_.manifoldCount = 0;
    watch_.start(members);
    PackRoom free = room_;
    for (const PackPlan& plan : plans_) {
        free.takePack(plan);
    }
    forEachList([&]<class Packed>(std::span<const PackPlan> plans, std::span<Packed> packs) {
        for (std::size_t i = 0; i < plans.size(); ++i) {
            prefetchAfter(plans, i);
            PackTransfer<Packed>::fill(plans[i], fillingOf(setting), packs[i]);
            PackPasses<Packed>::start(packs.subspan(i, 1), setting.lanes, false);
        }
    });
}

void ContactBatch::admit(const Setting& setting) {
    for (ContactEntry* entry : closing_) {
        if (entry->contact->points.empty()) {
            late_.manifolds.resize(std::max(late_.manifolds.size(), late_.manifoldCount + 1));
            setting.finder->complete(*entry->contact, late_.manifolds[late_.manifoldCount++]);
        }
        entry->activate();
        if (entry->points > 0) {
            waiting_.push_back(entry);
        }
    }
    closing_.clear();
    const std::size_t earlier = latePlans_.size();
    planner_.plan(waiting_, setting.colours, latePlans_);
    late_.store.fit(PackCounts(latePlans_),
                    [](auto& list, std::size_t size) { list.resize(std::max(size, list.size())); });
    PackRoom free = late_.store.room();
    for (std::size_t i = 0; i < latePlans_.size(); ++i) {
        ContactPack& pack = free.takePack(latePlans_[i]); // the earlier ones' parts may have moved
        if (i >= earlier) {
            PackTransfer<ContactPack>::fill(latePlans_[i], fillingOf(setting), pack);
        }
    }
    PackPasses<ContactPack>::start(latePacks().subspan(earlier), setting.lanes, true);
}

void ContactBatch::solve(const Setting& setting, const PackPass& pass) {
    forEachList([&]<class Packed>(const auto& /*plans*/, std::span<Packed> packs) {
        PackPasses<Packed>::solve(packs, setting.lanes, pass);
    });
    watch_.takeClosing(setting.lanes, pass.step, closing_);
    if (!closing_.empty()) {
        const std::size_t earlier = latePlans_.size();
        admit(setting);
        PackPasses<ContactPack>::solve(latePacks().subspan(earlier), setting.lanes, pass);
    }
}

void ContactBatch::relax(const Setting& setting, const PackPass& pass) {
    forEachList([&]<class Packed>(const auto& /*plans*/, std::span<Packed> packs) {
        PackPasses<Packed>::relax(packs, setting.lanes, pass);
    });
}

Ledger ContactBatch::store(const Setting& setting, double bounceSpeed,
                           std::span<WarmStart> warmStarts, std::span<ContactOutcome> outcomes) {
    Ledger ledger;
    forEachList([&]<class Packed>(std::span<const PackPlan> plans, std::span<Packed> packs) {
        for (std::size_t i = 0; i < plans.size(); ++i) {
            prefetchAfter(plans, i);
            for (const ContactEntry* entry : plans[std::min(i + 1, plans.size() - 1)].entries()) {
                prefetch(warmStarts[entry->number]);
            }
            PackPasses<Packed>::relax(packs.subspan(i, 1), setting.lanes,
                                      {.step = 0, .bounceSpeed = static_cast<float>(bounceSpeed)});
            const auto done = PackTransfer<Packed>::empty(
                plans[i], packs[i], static_cast<float>(setting.kick), warmStarts);
            for (std::size_t lane = 0; lane < plans[i].count; ++lane) {
                outcomes[plans[i].lanes[lane] - members.data()] = done[lane];
            }
            bookPack(setting, packs[i], ledger);
        }
    });
    static const WarmStart cold;
    // An open contact still holds its bodies in one island.
    for (const ContactEntry& entry : members) {
        if (entry.points == 0) {
            WarmStart& memory = warmStarts[entry.number] = cold;
            memory.key = entry.contact->key;
            memory.axis = entry.contact->axis;
        }
    }
    return ledger;
}

void ContactBatch::startEasing(const Setting& setting) {
    watch_.takeAll(closing_);
    admit(setting);
    forEachList([](const auto& /*plans*/, auto packs) {
        for (auto& pack : packs) {
            for (auto& point : pack.points) {
                point.row.impulse = {};
            }
        }
    });
}

void ContactBatch::ease(const Setting& setting) {
    forEachList([&]<class Packed>(const auto& /*plans*/, std::span<Packed> packs) {
        PackPasses<Packed>::ease(packs, setting.lanes);
    });
}

} // namespace polhode
