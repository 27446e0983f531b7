#include "physics/dynamics/approximate/pack_transfer.h"

#include "physics/dynamics/model/arrival.h"

#include <algorithm>
#include <cstring>

namespace polhode {
namespace {

static_assert(offsetof(StridePoint, measuredGap) == sizeof(Pack));
static_assert(offsetof(StrideContact, axis) == sizeof(Pack) + 2 * sizeof(float));
static_assert(sizeof(ContactOutcome) == sizeof(Pack));

/// These fill the lanes that have no contact, or fewer points than their pack.
const StridePoint absentPoint{Vec3f::Zero(), Vec3f::Zero(), absentGap};
const StrideMaterial absentMaterial{};
const StrideContact absentContact{Vec3f::Zero(), 0,         Vec3f::Zero(),  Vec3f::Zero(),
                                  Vec3f::Zero(), absentGap, &absentMaterial};

template <class Record>
using LaneRecords = std::array<const Record*, packSize>;

/// Eight floats of each lane's record, from this one on.
template <class Record>
POLHODE_INLINE std::array<Pack, packSize> columnsOf(const LaneRecords<Record>& records,
                                                    std::size_t first = 0) {
    std::array<Pack, packSize> rows;
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < packSize; ++lane) {
        rows[lane].lanes = loadPack(reinterpret_cast<const float*>(records[lane]) + first).lanes;
    }
    return transposed(rows);
}

POLHODE_INLINE void startRow(auto& row, const PackVec& direction, const Pack& impulse) {
    row.direction = direction;
    row.impulse = impulse;
    row.unbooked = row.total = {};
}

/// Where a point of each lane lies.
struct PointPlace {
    PackVec armA;
    Pack measuredGap;
};

/// Fills a pack's point with the i-th of each contact.
POLHODE_INLINE PointPlace fillPoint(const LaneRecords<StrideContact>& contacts, std::size_t i,
                                    float kick, auto& point) {
    LaneRecords<StridePoint> points{};
    Pack measuredGap;
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < packSize; ++lane) {
        const std::span own = contacts[lane]->points;
        points[lane] = i < own.size() ? &own[i] : &absentPoint;
        measuredGap.lanes[lane] = points[lane]->measuredGap;
    }
    const auto p = columnsOf(points);
    startRow(point.row, {p[0], p[1], p[2]}, kick * p[7]);
    point.gap = p[6];
    point.rebound = {};
    return {{p[3], p[4], p[5]}, measuredGap};
}

POLHODE_INLINE void fillPoints(const LaneRecords<StrideContact>& contacts, const PackVec& apart,
                               float kick, ContactPack& pack) {
    pack.detail->apart = apart;
    for (std::size_t i = 0; i < pack.points.size(); ++i) {
        const PointPlace place = fillPoint(contacts, i, kick, pack.points[i]);
        pack.pointDetails[i].armA = place.armA;
        pack.pointDetails[i].measuredGap = place.measuredGap;
        pack.pointDetails[i].easing = {};
    }
}

POLHODE_INLINE void fillPoints(const LaneRecords<StrideContact>& contacts, const PackVec& apart,
                               float kick, BallPack& pack) {
    const PointPlace place = fillPoint(contacts, 0, kick, pack.points[0]);
    pack.reachA = -dot(place.armA, pack.normal());
    pack.reachB = dot(apart, pack.normal()) - place.measuredGap - pack.reachA;
}

/// The mean normal of the points that touch, or the first point's if they disagree.
POLHODE_INLINE PackVec meanNormalOf(const ContactPack& pack) {
    const PackVec& first = pack.points[0].row.direction;
    if (pack.points.size() == 1) {
        return first;
    }
    const Pack level = levelOf(pack);
    PackVec sum;
    for (const PackPoint& point : pack.points) {
        sum = sum + where(~(point.gap > level), filled(1)) * point.row.direction;
    }
    const Mask agree = dot(sum, sum) > 0.25F;
    const PackVec mean = inverseOrZero(rootOf(dot(sum, sum))) * sum;
    return where(agree, mean, first);
}

POLHODE_INLINE PackVec meanNormalOf(const BallPack& pack) {
    return pack.normal();
}

/// It is level, or along y for an upright normal, so a planar world forbids one tangent whole.
POLHODE_INLINE PackVec tangentOf(const PackVec& n) {
    constexpr float uprightSine = 1e-5F;
    const Mask leans = n.x * n.x + n.y * n.y > uprightSine * uprightSine;
    const PackVec tangent{where(leans, -n.y), where(leans, n.x, -n.z), where(~leans, n.y)};
    return inverseOrZero(rootOf(dot(tangent, tangent))) * tangent;
}

/// An overlap that is eased out is hidden from the sweeps.
void hideOverlap(double duration, std::size_t lane, ContactPack& pack) {
    for (PackPoint& point : pack.points) {
        if (const float gap = point.gap.lanes[lane]; gap < 0) {
            pack.detailOf(point).easing.lanes[lane] =
                static_cast<float>(easedDistance(-gap, duration));
            point.gap.lanes[lane] = 0;
        }
    }
}

template <class Packed>
POLHODE_INLINE void fillLanes(const PackPlan* plan, PackFilling filling, Packed* target) {
    Packed& pack = *target;
    LaneRecords<StrideContact> contacts{};
    LaneRecords<StrideMaterial> materials{};
    for (std::size_t lane = 0; lane < packSize; ++lane) {
        const ContactEntry spare{nullptr, filling.spareSlot, filling.spareSlot};
        const ContactEntry& entry = lane < plan->count ? *plan->lanes[lane] : spare;
        contacts[lane] = lane < plan->count ? entry.contact : &absentContact;
        materials[lane] = contacts[lane]->material;
        pack.slotsA[lane] = entry.slotA;
        pack.slotsB[lane] = entry.slotB;
        pack.targetsB[lane] = entry.slotB < filling.dynamicCount ? entry.slotB : filling.spareSlot;
    }
    const auto p = columnsOf(contacts);
    const auto m = columnsOf(materials);
    pack.coefficient = m[0];
    pack.surface() = {.struck = {}, .restitution = m[2], .staticCoefficient = m[1]};
    pack.anyStruck = pack.anyBouncing = false;
    pack.impactWork = pack.frictionWork = {};
    if constexpr (hasLevers<Packed>) {
        pack.detail->levelGap = static_cast<float>(levelShare) * p[3];
        pack.detail->patchRadius = m[3];
        pack.detail->rollingFriction = m[4];
        pack.detail->rollingDamping = m[5];
    }

    fillPoints(contacts, {p[0], p[1], p[2]}, filling.kick, pack);
    const PackVec normal = meanNormalOf(pack);
    const PackVec tangent = tangentOf(normal);
    const std::array axes{normal, tangent, cross(normal, tangent)};
    const PackVec friction = filling.kick * PackVec{p[4], p[5], p[6]};
    startRow(pack.sliding[0], axes[1], dot(friction, axes[1]));
    startRow(pack.sliding[1], axes[2], dot(friction, axes[2]));
    if constexpr (hasLevers<Packed>) {
        const auto q = columnsOf(contacts, packSize);
        const PackVec torque = filling.kick * PackVec{p[7], q[0], q[1]};
        for (std::size_t k = 0; k < pack.angularRows.size(); ++k) {
            startRow(pack.angularRows[k], {}, dot(torque, axes[k]));
            pack.angularRows[k].leverA = pack.angularRows[k].leverB = axes[k];
        }
        for (std::size_t lane = 0; lane < plan->count; ++lane) {
            if (plan->lanes[lane]->easing) {
                hideOverlap(filling.duration, lane, pack);
            }
        }
    }
}

/// The contact's least gap, with the overlap that `hideOverlap` took out.
float easedClearanceOf(const StrideContact& contact, const auto& pack, std::size_t lane) {
    float clearance = absentGap;
    for (std::size_t i = 0; i < contact.points.size(); ++i) {
        clearance = std::min(clearance,
                             pack.points[i].gap.lanes[lane] + std::min(contact.points[i].gap, 0.F));
    }
    return clearance;
}

template <class Packed>
POLHODE_INLINE void emptyLanes(const PackPlan* plan, const Packed* source, float inverseKick,
                               WarmStart* warmStarts, ContactOutcome* outcomes) {
    const Packed& pack = *source;
    PackVec pushed;
    Pack clearance = filled(absentGap);
    Mask loaded;
    for (const auto& point : pack.points) {
        pushed = pushed + point.row.total * point.row.direction;
        clearance = smaller(clearance, point.gap);
        loaded = loaded | (point.row.impulse > 0);
    }
    const auto& [first, second] = pack.sliding;
    const PackVec friction =
        inverseKick * (first.impulse * first.direction + second.impulse * second.direction);
    const PackVec rubbed = first.total * first.direction + second.total * second.direction;
    const Pack slip =
        rootOf(first.driftRate * first.driftRate + second.driftRate * second.driftRate);
    PackVec torque;
    if constexpr (hasLevers<Packed>) {
        for (const PackRow& row : pack.angularRows) {
            torque = torque + (inverseKick * row.impulse) * row.leverA;
        }
    }
    const auto done = transposed({pushed.x, pushed.y, pushed.z, rubbed.x, rubbed.y, rubbed.z,
                                  clearance, where(loaded, slip)});
    const auto held =
        transposed({friction.x, friction.y, friction.z, torque.x, torque.y, torque.z, {}, {}});
    for (std::size_t lane = 0; lane < plan->count; ++lane) {
        const StrideContact& contact = *plan->lanes[lane]->contact;
        std::memcpy(&outcomes[lane], &done[lane].lanes, sizeof(Pack));
        if (plan->lanes[lane]->easing) {
            outcomes[lane].clearance = easedClearanceOf(contact, pack, lane);
        }
        WarmStart& memory = warmStarts[plan->lanes[lane]->number];
        std::uint8_t count = 0;
        for (std::size_t i = 0; const StridePoint& point : contact.points) {
            const float force = inverseKick * pack.points[i++].row.impulse.lanes[lane];
            memory.features[count] = point.feature;
            memory.forces[count] = force;
            count += force > 0 ? 1 : 0;
        }
        const Pack::Lanes& h = held[lane].lanes;
        memory.key = contact.key;
        memory.friction = Vec3f(h[0], h[1], h[2]);
        memory.torque = Vec3f(h[3], h[4], h[5]);
        memory.axis = contact.axis;
        memory.count = count;
        memory.startedInside = plan->lanes[lane]->easing;
    }
}

} // namespace

template <class Packed>
void PackTransfer<Packed>::fill(const PackPlan& plan, const PackFilling& filling, Packed& pack) {
    vectorised<fillLanes<Packed>>(&plan, filling, &pack);
}

template <class Packed>
PackOutcomes PackTransfer<Packed>::empty(const PackPlan& plan, const Packed& pack, float kick,
                                         std::span<WarmStart> warmStarts) {
    PackOutcomes outcomes;
    vectorised<emptyLanes<Packed>>(&plan, &pack, 1 / kick, warmStarts.data(), outcomes.data());
    return outcomes;
}

template struct PackTransfer<ContactPack>;
template struct PackTransfer<BallPack>;

} // namespace polhode
