#include "physics/dynamics/approximate/stride_joint.h"

#include "physics/dynamics/model/arrival.h"
#include "physics/dynamics/model/joint_motion.h"

#include <algorithm>

namespace polhode {
namespace {

/// A spring that covers more than this phase (rad) in a step is taken implicitly.
constexpr double explicitSpringPhase = 0.7;

/// Easing ends once a joint's error is under this (m or rad).
constexpr double jointPlay = 1e-3;

} // namespace

StrideJoint::StrideJoint(int jointIndex, const JointModel& joint, const JointState& from,
                         StrideBody& first, StrideBody& second, const StrideBody& carrier,
                         bool planar, double kick)
    : index(jointIndex), model_(&joint), a_(&first), b_(&second), carrier_(&carrier),
      planar_(planar), state_(from) {
    measure();
    state_.easing = state_.easing && geometry_.error() > jointPlay;
    jerked_ = std::ranges::any_of(geometry_.activeLocks(), [this](const JointMeasure& lock) {
        return std::abs(rateOf(lock)) > fastestLanding;
    });
    for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
        const bool acts = slot < geometry_.lockCount ||
                          (slot >= FirstStop && slot < geometry_.stopsEnd()) ||
                          (slot == MotorSlot && motorOf(joint, from));
        impulses_[slot] = acts ? from.loads[1][slot] * kick : 0;
        unbooked_[slot] = -impulses_[slot];
    }
}

double StrideJoint::rateOf(const JointMeasure& row) const {
    return row.rate(a_->velocity, b_->velocity);
}

void StrideJoint::push(const JointMeasure& row, double impulse) const {
    if (impulse != 0) {
        a_->push(impulse * row.onA.linear, impulse * row.onA.angular);
        b_->push(impulse * row.onB.linear, impulse * row.onB.angular);
    }
}

void StrideJoint::measure() {
    measureJoint(*model_, a_->place(), b_->place(), state_.coordinate, planar_, geometry_,
                 carrier_->place());
    state_.coordinate = geometry_.coordinate.value;
}

void StrideJoint::warmStart(double scale) {
    for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
        unbooked_[slot] += impulses_[slot];
        impulses_[slot] *= scale;
        push(geometry_.rowOf(slot), impulses_[slot]);
    }
}

Row& StrideJoint::openRow(std::size_t slot, Constraints& constraints) {
    Row& row = rows_[slot];
    row.onA = geometry_.rowOf(slot).onA;
    row.onB = geometry_.rowOf(slot).onB;
    constraints.rows.push_back(&row);
    return row;
}

// The bias includes how the lock will curve away from its tangent in the drift. The relaxing pass
// then undoes only as much as RATTLE's second kick would, and a pendulum keeps its energy.
void StrideJoint::openLocks(const Pass& pass, Constraints& constraints) {
    double biasRate = pass.jointBiasRate;
    if (const double worst = pass.relaxing ? 0 : geometry_.error(); worst > 0) {
        const double fastest =
            state_.easing ? easedDistance(worst, pass.step) / pass.step : maxPushSpeed;
        biasRate = std::min(biasRate, fastest / worst);
    }

    for (std::size_t i = 0; i < geometry_.lockCount; ++i) {
        openRow(i, constraints).bias = biasRate * geometry_.locks[i].value +
                                       (pass.relaxing ? 0 : state_.curving[i] * pass.step);
    }
}

void StrideJoint::openStop(std::size_t slot, const Pass& pass, Constraints& constraints) {
    const double gap = geometry_.rowOf(slot).value;
    const double fastest =
        state_.easing ? easedDistance(std::abs(gap), pass.step) / pass.step : maxPushSpeed;
    Row& row = openRow(slot, constraints);
    row.bias = gap > 0 ? gap / pass.step : std::max(pass.jointBiasRate * gap, -fastest);
    row.lower = 0;
}

void StrideJoint::openDrives(const Pass& pass, Constraints& constraints) {
    if (const std::optional<Motor> motor = motorOf(*model_, state_)) {
        const double speed = motor->speed + motorSpeed;
        const double room = roomToRun(*model_, state_.coordinate, speed);
        // With no limit to its effort, it would fight its stop for ever.
        const double fastest =
            motor->maxEffort == infinity ? std::max(room, 0.0) / pass.step : infinity;
        Row& row = openRow(MotorSlot, constraints);
        row.bias = -std::clamp(speed, -fastest, fastest);
        row.upper = motor->maxEffort * pass.kick;
        row.lower = -row.upper;
    }
    // Implicit Euler is the explicit spring with a damper of k h beside it.
    const Row along{rows_[0].a, rows_[0].b, geometry_.coordinate.onA, geometry_.coordinate.onB};
    const bool stiff =
        model_->stiffness * along.mobility() * square(pass.step) > square(explicitSpringPhase);
    if (const double damping = model_->damping + (stiff ? model_->stiffness * pass.step : 0);
        damping > 0) {
        damperShare_ = model_->damping / damping;
        openRow(DamperSlot, constraints).compliance = 1 / (damping * pass.kick);
    } else {
        rows_[DamperSlot].impulse = 0;
    }
}

void StrideJoint::open(const Pass& pass, Constraints& constraints) {
    for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
        rows_[slot] = {.a = &constraints.bodies[ends[0]],
                       .b = &constraints.bodies[ends[1]],
                       .impulse = impulses_[slot]};
    }
    openLocks(pass, constraints);
    for (std::size_t slot = FirstStop; slot < geometry_.stopsEnd(); ++slot) {
        openStop(slot, pass, constraints);
    }
    openDrives(pass, constraints);
}

void StrideJoint::close() {
    for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
        push(geometry_.rowOf(slot), rows_[slot].impulse - impulses_[slot]);
        impulses_[slot] = rows_[slot].impulse;
    }
}

double StrideJoint::lockError() const {
    double worst = 0;
    for (std::size_t i = 0; i < geometry_.lockCount; ++i) {
        if (const JointMeasure& lock = geometry_.locks[i]; !lock.onA.linear.isZero(0)) {
            worst = std::max(worst, std::abs(rateOf(lock) + rows_[i].bias));
        }
    }
    return worst;
}

void StrideJoint::book(double bounceSpeed, Ledger& ledger) {
    const auto drivenRate = [&](const JointMeasure& row) {
        return (a_->motion == Motion::Kinematic ? power(row.onA, a_->mean()) : 0) +
               (b_->motion == Motion::Kinematic ? power(row.onB, b_->mean()) : 0);
    };

    for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
        const double impulse = impulses_[slot] + unbooked_[slot];
        booked_[slot] = impulse;
        unbooked_[slot] = -impulses_[slot];
        if (impulse == 0) {
            continue;
        }
        const JointMeasure& row = geometry_.rowOf(slot);
        const double rate = row.rate(a_->mean(), b_->mean());
        ledger.book(Account::Drive, -impulse * drivenRate(row));
        // A stop does work only when it is struck, and a lock only when it is jerked. The rest is
        // the step's error.
        if (slot == MotorSlot) {
            ledger.book(motorAccountOf(*model_), impulse * rate);
        } else if (slot == DamperSlot) {
            ledger.book(Account::Damping, damperShare_ * impulse * rate);
        } else if (state_.easing) {
            ledger.book(Account::Hand, impulse * rate);
        } else if (slot >= FirstStop ? rate < -bounceSpeed / 2 : jerked_) {
            ledger.book(Account::Impact, std::min(impulse * rate, 0.0));
        }
    }
    jerked_ = false;
}

void StrideJoint::foreseeCurving(double step) {
    const auto drifted = [step](const StrideBody& body) {
        return Transform{turned(body.orientation, step * body.velocity.angular).toRotationMatrix(),
                         body.center + step * body.velocity.linear};
    };
    JointGeometry end;
    measureJoint(*model_, drifted(*a_), drifted(*b_), state_.coordinate, planar_, end,
                 drifted(*carrier_));
    for (std::size_t i = 0; i < geometry_.lockCount; ++i) {
        const JointMeasure& lock = geometry_.locks[i];
        state_.curving[i] = (end.locks[i].value - lock.value - rateOf(lock) * step) / square(step);
    }
}

JointState StrideJoint::remember(double kick) const {
    JointState state = state_;
    Vec3 impulse = Vec3::Zero();
    for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
        state.loads[1][slot] = booked_[slot] / kick;
        impulse += booked_[slot] * geometry_.rowOf(slot).onA.linear;
    }
    state.loads[0] = state.loads[1];
    state.push = impulse / kick;
    state.blow = 0; // its impacts are among its kicks

    return state;
}

} // namespace polhode
