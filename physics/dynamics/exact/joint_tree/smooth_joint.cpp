#include "physics/dynamics/exact/joint_tree/smooth_joint.h"

#include "physics/dynamics/model/live_values.h"

#include <algorithm>

namespace polhode {

bool SmoothJoint::chooseRows() {
    const JointGeometry& now = joint_->now();
    const Spatial ofA = joint_->a->kinematics().velocity;
    const Spatial ofB = joint_->b->kinematics().velocity;
    count_ = 0;
    for (std::size_t slot = 0; slot < now.lockCount; ++slot) {
        if (const Spatial& on = now.locks[slot].onA; power(on, on) > 0) {
            slots_[count_++] = slot;
        }
    }
    for (std::size_t slot = FirstStop; slot < now.stopsEnd(); ++slot) {
        const JointMeasure& stop = now.rowOf(slot);
        if (stop.value <= closedGap && stop.rate(ofA, ofB) <= restingRate) {
            slots_[count_++] = slot;
        }
    }
    strain_ = 0;
    if (const std::optional<Motor>& motor = joint_->model->motor) {
        const double shortfall = motor->speed - now.coordinate.rate(ofA, ofB);
        if (std::abs(shortfall) <= restingRate) {
            slots_[count_++] = MotorSlot;
        } else {
            strain_ = std::copysign(motor->maxEffort, shortfall);
        }
    }
    return count_ <= Vec6::SizeAtCompileTime && std::isfinite(strain_);
}

bool SmoothJoint::begin(JointConstraint& joint, const Island& island, TreeLink& link) {
    joint_ = &joint;
    // Dry friction follows the loads, and a live motor's acceleration is not known.
    if (joint.model->friction > 0 ||
        liveValuesOf(island.model->motorSpeeds, joint.index) != nullptr ||
        joint.now().error() > allowedOverlap || joint.violationSpeed() > restingRate ||
        !chooseRows()) {
        return false;
    }
    link.bodies = {static_cast<std::size_t>(island.slotOf(*joint.a)),
                   static_cast<std::size_t>(island.slotOf(*joint.b))};
    carrier_ = static_cast<std::size_t>(island.slotOf(joint.carrier()));
    planar_ = island.world().planar;
    isPoint_ = joint.model->kinematics->isBallJoint && count_ == 3 && joint.model->damping == 0;
    isSmooth_ = true;
    damping_ = 0;
    lastCoordinate_ = geometry_.coordinate.value = joint.state.coordinate;
    link.rowCount = count_;
    fillRows(joint.now(), link);
    return true;
}

void SmoothJoint::fillRows(const JointGeometry& geometry, TreeLink& link) const {
    for (int k = 0; k < count_; ++k) {
        const JointMeasure& row = geometry.rowOf(slots_[k]);
        // Number by number: a wider load of what was just stored would stall.
        for (int i = 0; i < 3; ++i) {
            link.rows[0](i, k) = row.onA.linear[i];
            link.rows[0](3 + i, k) = row.onA.angular[i];
            link.rows[1](i, k) = row.onB.linear[i];
            link.rows[1](3 + i, k) = row.onB.angular[i];
        }
    }
}

void SmoothJoint::measure(const TreeStage& stage, TreeLink& link, Angles angles) {
    measureJoint(*joint_->model, stage.bodies[link.bodies[0]].place,
                 stage.bodies[link.bodies[1]].place, lastCoordinate_, planar_, geometry_,
                 stage.bodies[carrier_].place, angles);
    fillRows(geometry_, link);
}

std::array<Vec3, 2> SmoothJoint::measurePoint(const TreeStage& stage, TreeLink& link) const {
    std::array<Vec3, 2> arms{stage.bodies[link.bodies[0]].place.rotation * joint_->model->anchorA,
                             stage.bodies[link.bodies[1]].place.rotation * joint_->model->anchorB};
    for (std::size_t end = 0; end < 2; ++end) {
        const Vec3 r = end == 0 ? arms[0] : Vec3(-arms[1]);
        link.rows[end].bottomLeftCorner<3, 3>() << 0, -r.z(), r.y(), r.z(), 0, -r.x(), -r.y(),
            r.x(), 0;
    }
    return arms;
}

// An equation J v = constant has J a + J' v = 0. J' is a difference of two measurements, so that a
// type of joint need give only its rows.
void SmoothJoint::aimAtAccelerations(const TreeStage& stage, TreeLink& link,
                                     std::span<Spatial> wrenches, Ledger& powers) {
    const auto [a, b] = link.bodies;
    const Spatial& ofA = stage.bodies[a].velocity;
    const Spatial& ofB = stage.bodies[b].velocity;
    if (isPoint_) {
        const auto [armA, armB] = measurePoint(stage, link);
        link.values.head<3>() =
            ofA.angular.cross(ofA.angular.cross(armA)) - ofB.angular.cross(ofB.angular.cross(armB));
        return;
    }
    const JointModel& model = *joint_->model;
    measureJoint(model, stage.ahead[a], stage.ahead[b], lastCoordinate_, planar_, geometry_,
                 stage.ahead[carrier_], Angles::AsLast);
    for (int k = 0; k < count_; ++k) {
        link.values[k] = geometry_.rowOf(slots_[k]).rate(ofA, ofB);
    }
    measure(stage, link, geometry_.stopCount > 0 ? Angles::Measured : Angles::AsLast);
    for (int k = 0; k < count_; ++k) {
        link.values[k] =
            (link.values[k] - geometry_.rowOf(slots_[k]).rate(ofA, ofB)) / stage.lookAhead;
    }

    const double rate = geometry_.coordinate.rate(ofA, ofB);
    damping_ = -model.damping * rate;
    wrenches[a] += (strain_ + damping_) * geometry_.coordinate.onA;
    wrenches[b] += (strain_ + damping_) * geometry_.coordinate.onB;
    powers.book(Account::Damping, damping_ * rate);
    powers.book(Account::Drive, strain_ * rate);

    isSmooth_ = !model.motor || strain_ * (model.motor->speed - rate) >= 0;
    const std::span held(slots_.data(), static_cast<std::size_t>(count_));
    for (std::size_t slot = FirstStop; slot < geometry_.stopsEnd(); ++slot) {
        isSmooth_ = isSmooth_ && (geometry_.rowOf(slot).value >= -closedGap ||
                                  std::ranges::find(held, slot) != held.end());
    }
}

bool SmoothJoint::takeLoads(const TreeLink& link, Ledger& powers) const {
    bool holds = isSmooth_;
    for (int k = count_ - 1; k >= 0 && slots_[k] >= FirstStop; --k) {
        const std::optional<Motor>& motor = joint_->model->motor;
        if (slots_[k] == MotorSlot && motor) {
            holds = holds && std::abs(link.values[k]) <= motor->maxEffort;
            powers.book(Account::Drive, link.values[k] * motor->speed);
        } else {
            holds = holds && link.values[k] >= 0;
        }
    }
    return holds;
}

void SmoothJoint::aimAtPositions(const TreeStage& stage, TreeLink& link) {
    if (isPoint_) {
        const auto [armA, armB] = measurePoint(stage, link);
        link.values.head<3>() = stage.bodies[link.bodies[0]].place.position + armA -
                                stage.bodies[link.bodies[1]].place.position - armB;
        return;
    }
    measure(stage, link, Angles::Measured);
    for (int k = 0; k < count_; ++k) {
        link.values[k] = slots_[k] == MotorSlot ? 0 : geometry_.rowOf(slots_[k]).value;
    }
}

void SmoothJoint::aimAtVelocities(TreeLink& link) const {
    link.values.setZero();
    if (count_ > 0 && slots_[count_ - 1] == MotorSlot) {
        link.values[count_ - 1] = -joint_->motorSpeed;
    }
}

void SmoothJoint::store(const TreeLink& link) const {
    JointState& state = joint_->state;
    auto& loads = state.loads[0];
    loads = {};
    loads[MotorSlot] = strain_;
    loads[DamperSlot] = damping_;
    state.push = (strain_ + damping_) * geometry_.coordinate.onA.linear;
    for (int k = 0; k < count_; ++k) {
        loads[slots_[k]] = loads_[k];
        state.push += loads_[k] * link.rows[0].col(k).head<3>();
    }
    state.loads[1] = loads;
    state.coordinate = lastCoordinate_;
    state.easing = false;
}

} // namespace polhode
