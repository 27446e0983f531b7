#include "physics/dynamics/approximate/body_lanes.h"

#include <algorithm>

namespace polhode {
namespace {

constexpr int inertiaChangedLane = 6;

Pack packOf(const Spatial& motion) {
    const Eigen::Vector3f v = motion.linear.cast<float>();
    const Eigen::Vector3f w = motion.angular.cast<float>();
    return {Pack::Lanes{v.x(), v.y(), v.z(), w.x(), w.y(), w.z()}};
}

Pack packOf(float inverseMass, const Mat3& inverseInertia) {
    const Eigen::Matrix3f m = inverseInertia.cast<float>();
    return {Pack::Lanes{inverseMass, m(0, 0), m(1, 1), m(2, 2), m(1, 2), m(0, 2), m(0, 1)}};
}

Spatial spatialOf(const Pack& pack) {
    const Pack::Lanes& p = pack.lanes;
    return {Vec3(p[0], p[1], p[2]), Vec3(p[3], p[4], p[5])};
}

POLHODE_INLINE void kickLanes(std::size_t count, const Pack* fall, float scale, Pack* velocity,
                              Pack* unpushed, Pack* withheld, Pack* pushed) {
    for (std::size_t i = 0; i < count; ++i) {
        const Pack held = velocity[i] - unpushed[i];
        const Pack fallen = velocity[i] + *fall;
        pushed[i] += held;
        unpushed[i].lanes = fallen.lanes;
        velocity[i].lanes = (fallen + scale * (held - withheld[i])).lanes;
        withheld[i].lanes = Pack::Lanes{};
    }
}

POLHODE_INLINE void addHeldToLanes(std::size_t count, float time, const Pack* accelerations,
                                   Pack* velocity, Pack* unpushed) {
    for (std::size_t i = 0; i < count; ++i) {
        const Pack change = time * accelerations[i];
        velocity[i] += change;
        unpushed[i] += change;
    }
}

POLHODE_INLINE void driftLanes(std::size_t count, float step, const Pack* velocity,
                               const Pack* unpushed, const Pack* pushed, Pack* shifted,
                               Pack* drifted, Pack* moved) {
    for (std::size_t i = 0; i < count; ++i) {
        shifted[i] += step * (pushed[i] + (velocity[i] - unpushed[i]));
        drifted[i].lanes = velocity[i].lanes;
        moved[i] += step * velocity[i];
    }
}

} // namespace

void BodyLanes::reset(std::size_t slots, bool planar) {
    freedomY_ = planar ? 0 : 1;
    for (auto* list : {&velocity_, &unpushed_, &drifted_, &withheld_, &pushed_, &shifted_, &moved_,
                       &inverseMasses_}) {
        list->resize(slots);
    }
}

void BodyLanes::set(std::size_t slot, const Spatial& velocity, double inverseMass,
                    const Mat3& inverseInertia, double swingRadius) {
    velocity_[slot] = unpushed_[slot] = drifted_[slot] = packOf(velocity);
    withheld_[slot] = pushed_[slot] = shifted_[slot] = moved_[slot] = {};
    moved_[slot].lanes[swingRadiusLane] = static_cast<float>(swingRadius);
    inverseMasses_[slot] = packOf(static_cast<float>(inverseMass), inverseInertia);
}

void BodyLanes::setFall(const Vec3& fall, bool holdsLoads) {
    fall_ = fall;
    held_.resize(holdsLoads ? velocity_.size() : 0);
    heldLanes_.resize(held_.size());
}

void BodyLanes::hold(std::size_t slot, const Spatial& acceleration) {
    held_[slot] = acceleration;
    heldLanes_[slot] = packOf(acceleration);
}

void BodyLanes::assumeDrift(std::size_t from, std::size_t until, double time) {
    const Pack change = packOf({time * fall_});
    for (std::size_t i = from; i < until; ++i) {
        drifted_[i] = velocity_[i] + change;
    }
    for (std::size_t i = from; i < until && !held_.empty(); ++i) {
        drifted_[i] += static_cast<float>(time) * heldLanes_[i];
    }
}

void BodyLanes::addHeld(std::size_t from, std::size_t until, double time) {
    if (!held_.empty()) {
        vectorised<addHeldToLanes>(until - from, static_cast<float>(time), &heldLanes_[from],
                                   &velocity_[from], &unpushed_[from]);
    }
}

void BodyLanes::kick(std::size_t from, std::size_t until, double time, double scale) {
    const Pack change = packOf({time * fall_});
    vectorised<kickLanes>(until - from, &change, static_cast<float>(scale), &velocity_[from],
                          &unpushed_[from], &withheld_[from], &pushed_[from]);
    addHeld(from, until, time);
}

void BodyLanes::openFirstKick(std::size_t from, std::size_t until, double time) {
    const Pack change = packOf({time * fall_});
    for (std::size_t i = from; i < until; ++i) {
        velocity_[i] += change;
        unpushed_[i] += change;
    }
    addHeld(from, until, time);
}

void BodyLanes::drift(std::size_t from, std::size_t until, double step) {
    vectorised<driftLanes>(until - from, static_cast<float>(step), &velocity_[from],
                           &unpushed_[from], &pushed_[from], &shifted_[from], &drifted_[from],
                           &moved_[from]);
}

void BodyLanes::driftScenery(std::size_t from, std::size_t until, double step) {
    for (std::size_t i = from; i < until; ++i) {
        moved_[i] += static_cast<float>(step) * velocity_[i];
    }
}

Spatial BodyLanes::takePush(std::size_t slot) {
    const Pack held = velocity_[slot] - unpushed_[slot];
    const Pack push = pushed_[slot] + held;
    pushed_[slot] = -held;
    return spatialOf(push);
}

Spatial BodyLanes::takeShift(std::size_t slot) {
    const Spatial shift = spatialOf(shifted_[slot]);
    shifted_[slot] = {};
    return shift;
}

void BodyLanes::setVelocity(std::size_t slot, const Spatial& velocity) {
    velocity_[slot] = packOf(velocity);
    unpushed_[slot] = velocity_[slot] + pushed_[slot];
    pushed_[slot] = unpushed_[slot] - velocity_[slot];
}

void BodyLanes::refreshInertia(std::size_t slot, const Mat3& oldInertia, const Mat3& newInverse) {
    const auto refreshed = [&](const Spatial& motion) {
        return Spatial{motion.linear, newInverse * (oldInertia * motion.angular)};
    };
    pushed_[slot] = packOf(refreshed(spatialOf(pushed_[slot])));
    if (!held_.empty()) {
        hold(slot, refreshed(held_[slot]));
    }
    inverseMasses_[slot] = packOf(inverseMasses_[slot].lanes[0], newInverse);
    drifted_[slot].lanes[inertiaChangedLane] = 1;
}

Spatial BodyLanes::velocity(std::size_t slot) const {
    return spatialOf(velocity_[slot]);
}

Vec3 BodyLanes::turn(std::size_t slot) const {
    return spatialOf(moved_[slot]).angular;
}

void BodyLanes::stopAll() {
    std::ranges::fill(velocity_, Pack{});
}

LaneArrays BodyLanes::arrays() {
    return {velocity_.data(), unpushed_.data(),      drifted_.data(), moved_.data(),
            withheld_.data(), inverseMasses_.data(), freedomY_};
}

} // namespace polhode
