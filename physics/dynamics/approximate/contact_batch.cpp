#include "physics/dynamics/approximate/contact_batch.h"

#include "physics/core/prefetch.h"
#include "physics/dynamics/model/arrival.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <memory>
#include <numeric>
#include <utility>

namespace polhode {
namespace {

constexpr std::size_t mostColours = 64;
constexpr std::size_t sizesOfManifold = Manifold::capacity;

/// The gap of a point that a lane lacks (m).
constexpr float absentGap = 1e9F;

template <class Entry>
std::span<Entry> takeFront(std::span<Entry>& list, std::size_t count) {
    return std::exchange(list, list.subspan(count)).first(count);
}

void setLane(Pack& pack, std::size_t lane, double value) {
    pack.lanes[lane] = static_cast<float>(value);
}

void setLane(PackVec& pack, std::size_t lane, const Vec3f& value) {
    pack.x.lanes[lane] = value.x();
    pack.y.lanes[lane] = value.y();
    pack.z.lanes[lane] = value.z();
}

Vec3f laneOf(const PackVec& pack, std::size_t lane) {
    return {pack.x.lanes[lane], pack.y.lanes[lane], pack.z.lanes[lane]};
}

std::size_t angularRowsOf(const StrideContact& contact) {
    const StrideMaterial& material = contact.material;
    if (material.rollingFriction + material.rollingDamping > 0) {
        return 3;
    }
    return contact.points.size() > 1 || material.patchRadius > 0 ? 1 : 0;
}

/// Of the points that touch.
Vec3f meanNormalOf(const StrideContact& contact) {
    if (contact.points.size() == 1) {
        return contact.points[0].normal;
    }
    const double level = std::max(contact.startGap, 0.F) + levelShare * contact.size;
    Vec3f sum = Vec3f::Zero();
    for (const StridePoint& point : contact.points) {
        sum += point.gap <= level ? point.normal : Vec3f::Zero();
    }
    return sum.squaredNorm() > 0.25F ? sum.normalized() : contact.points[0].normal;
}

/// Returns whether any of them bears a load.
bool fillPoints(const ContactBatch::Setting& setting, const StrideContact& contact,
                ContactPack& pack, std::size_t lane) {
    const bool easing = contact.easing;
    bool loaded = false;
    for (std::size_t i = 0; i < contact.points.size(); ++i) {
        const StridePoint& point = contact.points[i];
        PackPoint& packed = pack.points[i];
        const double force =
            point.gap < levelShare * contact.size ? contact.last->forceAt(point.feature) : 0;
        loaded = loaded || force > 0;
        setLane(packed.row.direction, lane, point.normal);
        setLane(packed.row.impulse, lane, force * setting.kick);
        setLane(packed.armA, lane, point.armA);
        setLane(packed.gap, lane, easing ? std::max(point.gap, 0.F) : point.gap);
        setLane(packed.measuredGap, lane, point.measuredGap);
        if (easing && point.gap < 0) {
            setLane(packed.easing, lane, easedDistance(-point.gap, setting.duration));
        }
    }
    return loaded;
}

void fillLane(const ContactBatch::Setting& setting, const StrideContact& contact, ContactPack& pack,
              std::size_t lane) {
    pack.slotsA[lane] = pack.targetsA[lane] = contact.slotA;
    pack.slotsB[lane] = contact.slotB;
    if (contact.slotB < setting.dynamicCount) {
        pack.targetsB[lane] = contact.slotB;
    }
    const StrideMaterial& material = contact.material;
    setLane(pack.coefficient, lane, material.friction);
    setLane(pack.staticCoefficient, lane, material.staticFriction);
    setLane(pack.restitution, lane, material.restitution);
    setLane(pack.levelGap, lane, levelShare * contact.size);
    setLane(pack.apart, lane, contact.apart);

    const auto kick =
        static_cast<float>(fillPoints(setting, contact, pack, lane) ? setting.kick : 0);
    const Vec3f normal = meanNormalOf(contact);
    const Vec3f tangent = normal.unitOrthogonal();
    const std::array axes{normal, tangent, Vec3f(normal.cross(tangent))};
    for (std::size_t k = 0; k < pack.sliding.size(); ++k) {
        setLane(pack.sliding[k].direction, lane, axes[k + 1]);
        setLane(pack.sliding[k].impulse, lane, kick * contact.last->friction.dot(axes[k + 1]));
    }
    for (std::size_t k = 0; k < pack.angularRows.size(); ++k) {
        setLane(pack.angularRows[k].leverA, lane, axes[k]);
        setLane(pack.angularRows[k].leverB, lane, axes[k]);
        setLane(pack.angularRows[k].impulse, lane, kick * contact.last->torque.dot(axes[k]));
    }
    setLane(pack.patchRadius, lane, material.patchRadius);
    setLane(pack.rollingFriction, lane, material.rollingFriction);
    setLane(pack.rollingDamping, lane, material.rollingDamping);
}

/// The work that a kinematic body does through a row.
double workOfDriver(const PackRow& row, std::size_t lane, const Spatial& velocity) {
    return row.total.lanes[lane] *
           (laneOf(row.direction, lane).cast<double>().dot(velocity.linear) +
            laneOf(row.leverB, lane).cast<double>().dot(velocity.angular));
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

// The sums are in locals, because the compiler must assume that the outputs alias the pack.
void storeLane(const StrideContact& contact, const ContactPack& pack, std::size_t lane,
               float inverseKick, WarmStart& memory, ContactOutcome& outcome) {
    Vec3f normalImpulse = Vec3f::Zero();
    float clearance = absentGap;
    std::uint8_t loaded = 0;
    for (std::size_t i = 0; i < contact.points.size(); ++i) {
        const PackPoint& point = pack.points[i];
        const float force = inverseKick * point.row.impulse.lanes[lane];
        memory.features[loaded] = contact.points[i].feature;
        memory.forces[loaded] = force;
        loaded += force > 0 ? 1 : 0;
        const float hidden = contact.easing ? std::min(contact.points[i].gap, 0.F) : 0;
        normalImpulse += point.row.total.lanes[lane] * laneOf(point.row.direction, lane);
        clearance = std::min(clearance, point.gap.lanes[lane] + hidden);
    }
    Vec3f friction = Vec3f::Zero();
    Vec3f frictionImpulse = Vec3f::Zero();
    Vec3f slip = Vec3f::Zero();
    for (const PackRow& row : pack.sliding) {
        const Vec3f tangent = laneOf(row.direction, lane);
        friction += inverseKick * row.impulse.lanes[lane] * tangent;
        frictionImpulse += row.total.lanes[lane] * tangent;
        slip += row.driftRate.lanes[lane] * tangent;
    }
    Vec3f torque = Vec3f::Zero();
    for (const PackRow& row : pack.angularRows) {
        torque += inverseKick * row.impulse.lanes[lane] * laneOf(row.leverA, lane);
    }
    memory.key = contact.key;
    memory.friction = friction;
    memory.torque = torque;
    memory.axis = contact.axis;
    memory.count = loaded;
    memory.startedInside = contact.easing;
    outcome = {normalImpulse, frictionImpulse, clearance, loaded > 0 ? slip.norm() : 0};
}

} // namespace

// Greedy colouring: contacts of one colour share no body that can move. Those of a body that has
// used every colour wait for another round.
void ContactBatch::colour(const Setting& setting, std::span<std::uint64_t> colours) {
    buckets_.resize(mostColours * sizesOfManifold);
    plans_.clear();
    for (waiting_ = members; !waiting_.empty();) {
        std::uint64_t all = 0;
        std::erase_if(waiting_, [&](int index) {
            const StrideContact& contact = setting.contacts[index];
            const int other = contact.slotB < setting.dynamicCount ? contact.slotB : contact.slotA;
            const std::size_t free = std::countr_one(colours[contact.slotA] | colours[other]);
            if (free == mostColours) {
                return false;
            }
            const std::uint64_t bit = std::uint64_t{1} << free;
            colours[contact.slotA] |= bit;
            colours[other] |= bit;
            all |= bit;
            buckets_[free * sizesOfManifold + contact.points.size() - 1].push_back(index);
            return true;
        });
        for (std::size_t used = 0; std::cmp_less(used, std::countr_one(all)); ++used) {
            planColour(setting,
                       std::span(buckets_).subspan(used * sizesOfManifold, sizesOfManifold));
        }
        for (const int index : members) {
            const StrideContact& contact = setting.contacts[index];
            colours[contact.slotA] = 0;
            colours[contact.slotB < setting.dynamicCount ? contact.slotB : contact.slotA] = 0;
        }
    }
}

void ContactBatch::planColour(const Setting& setting, std::span<std::vector<int>> bySize) {
    std::size_t lane = 0;
    for (std::size_t size = 1; std::vector<int> & bucket : bySize) {
        for (const int index : bucket) {
            if (lane % packSize == 0) {
                plans_.emplace_back().contacts.fill(-1);
            }
            Plan& plan = plans_.back();
            plan.contacts[lane++ % packSize] = index;
            plan.points = size;
            plan.angularRows = std::max(plan.angularRows, angularRowsOf(setting.contacts[index]));
        }
        bucket.clear();
        ++size;
    }
}

std::size_t ContactBatch::pointCount() const {
    return std::transform_reduce(plans_.begin(), plans_.end(), std::size_t{0}, std::plus(),
                                 std::mem_fn(&Plan::points));
}

std::size_t ContactBatch::angularRowCount() const {
    return std::transform_reduce(plans_.begin(), plans_.end(), std::size_t{0}, std::plus(),
                                 std::mem_fn(&Plan::angularRows));
}

void ContactBatch::takeRoom(Room& free) {
    room_ = {takeFront(free.packs, packCount()), takeFront(free.points, pointCount()),
             takeFront(free.angularRows, angularRowCount())};
}

void ContactBatch::fill(const Setting& setting, const LaneArrays& lanes, int spareSlot) {
    Room free = room_;
    PackSlots spare;
    spare.fill(spareSlot);
    for (std::size_t i = 0; i < plans_.size(); ++i) {
        const Plan& plan = plans_[i];
        // Colouring scatters the contacts in memory, so those of the next packs are prefetched.
        forEachContactAhead(i + 2, [&](int index) { prefetch(setting.contacts[index]); });
        forEachContactAhead(i + 1, [&](int index) {
            prefetch(*setting.contacts[index].last);
            prefetch(setting.contacts[index].points.front());
            prefetch(setting.contacts[index].points.back());
        });
        ContactPack& pack = room_.packs[i];
        pack = {spare,
                spare,
                spare,
                spare,
                takeFront(free.points, plan.points),
                takeFront(free.angularRows, plan.angularRows)};
        for (PackPoint& point : pack.points) {
            std::construct_at(&point)->gap = filled(absentGap); // in place, with no copy
        }
        std::ranges::uninitialized_value_construct(pack.angularRows);
        for (std::size_t lane = 0; lane < packSize && plan.contacts[lane] >= 0; ++lane) {
            fillLane(setting, setting.contacts[plan.contacts[lane]], pack, lane);
        }
        startContacts({&pack, 1}, lanes);
    }
}

Ledger ContactBatch::store(const Setting& setting, double bounceSpeed, const LaneArrays& lanes,
                           std::span<WarmStart> warmStarts,
                           std::span<ContactOutcome> outcomes) const {
    Ledger ledger;
    const auto inverseKick = static_cast<float>(1 / setting.kick);
    for (std::size_t i = 0; i < plans_.size(); ++i) {
        forEachContactAhead(i + 2, [&](int index) { prefetch(setting.contacts[index]); });
        forEachContactAhead(i + 1, [&](int index) {
            prefetch(setting.contacts[index].points.front().feature);
            prefetch(setting.contacts[index].points.back().feature);
            prefetch(warmStarts[setting.contacts[index].number]);
            prefetch(outcomes[setting.contacts[index].number]);
        });
        relaxContacts(room_.packs.subspan(i, 1), lanes,
                      {.step = 0, .bounceSpeed = static_cast<float>(bounceSpeed)});
        const ContactPack& pack = room_.packs[i];
        for (std::size_t lane = 0; lane < packSize && plans_[i].contacts[lane] >= 0; ++lane) {
            const int index = plans_[i].contacts[lane];
            const StrideContact& contact = setting.contacts[index];
            storeLane(contact, pack, lane, inverseKick, warmStarts[contact.number],
                      outcomes[contact.number]);
            ledger.book(Account::Impact, pack.impactWork.lanes[lane]);
            ledger.book(Account::Friction, std::min(pack.frictionWork.lanes[lane], 0.F));
            if (contact.slotB >= setting.dynamicCount &&
                setting.bodies[contact.slotB].motion == Motion::Kinematic) {
                ledger.book(Account::Drive,
                            workOfDriver(pack, lane, setting.bodies[contact.slotB].velocity));
            }
        }
    }
    return ledger;
}

} // namespace polhode
