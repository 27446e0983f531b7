#include "physics/dynamics/soft_step/stride_joint.h"

#include "physics/dynamics/exact/arrival.h"
#include "physics/dynamics/loads.h"

#include <algorithm>

namespace polhode {
namespace {

/// A lock that keeps less than this share of its mobility beside the others repeats them.
constexpr double repeatedLockShare = 1e-9;

/// A spring that covers more than this phase (rad) in a step is taken implicitly.
constexpr double explicitSpringPhase = 0.7;

/// A joint that is truer than this (m or rad) is no longer being eased: soft locks give as much.
constexpr double softJointPlay = 1e-3;

} // namespace

StrideJoint::StrideJoint(int jointIndex, const JointModel& joint, const JointState& from,
                         StrideBody& first, StrideBody& second, bool planar, double kick)
    : index(jointIndex), model_(&joint), a_(&first), b_(&second), planar_(planar), state_(from) {
    measure();
    state_.easing = state_.easing && error() > softJointPlay;
    for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
        const bool acts =
            slot < geometry_.lockCount || (slot == LowerStop && joint.lower > -infinity) ||
            (slot == UpperStop && joint.upper < infinity) || (slot == MotorSlot && joint.motor);
        impulses_[slot] = acts ? from.loads[1][slot] * (slot == UpperStop ? -kick : kick) : 0;
        unbooked_[slot] = -impulses_[slot];
    }
}

const JointMeasure& StrideJoint::rowOf(std::size_t slot) const {
    return slot < maxLocks ? geometry_.locks[slot] : geometry_.coordinate;
}

double StrideJoint::coupling(const JointMeasure& first, const JointMeasure& second) const {
    const auto half = [](const StrideBody& body, const Spatial& one, const Spatial& other) {
        return one.linear.dot(body.inverseMass.cwiseProduct(other.linear)) +
               one.angular.dot(body.inverseInertia * other.angular);
    };
    return half(*a_, first.onA, second.onA) + half(*b_, first.onB, second.onB);
}

double StrideJoint::rateOf(const JointMeasure& row) const {
    return power(row.onA, a_->velocity) + power(row.onB, b_->velocity);
}

double StrideJoint::error() const {
    double worst =
        std::max({0.0, model_->lower - state_.coordinate, state_.coordinate - model_->upper});
    for (const JointMeasure& lock : geometry_.activeLocks()) {
        worst = std::max(worst, std::abs(lock.value));
    }
    return worst;
}

void StrideJoint::push(const JointMeasure& row, double impulse) const {
    if (impulse != 0) {
        a_->push(impulse * row.onA.linear, impulse * row.onA.angular);
        b_->push(impulse * row.onB.linear, impulse * row.onB.angular);
    }
}

void StrideJoint::settle(std::size_t slot, double impulse) {
    push(rowOf(slot), impulse - impulses_[slot]);
    impulses_[slot] = impulse;
}

void StrideJoint::measure() {
    measureJoint(*model_, a_->place(), b_->place(), state_.coordinate, planar_, geometry_);
    state_.coordinate = geometry_.coordinate.value;
    mobility_ = coupling(geometry_.coordinate, geometry_.coordinate);
    for (std::size_t i = 0; i < geometry_.lockCount; ++i) {
        std::array<double, maxLocks> scaled{}; // row i of L D
        for (std::size_t j = 0; j <= i; ++j) {
            const double whole = coupling(geometry_.locks[i], geometry_.locks[j]);
            scaled[j] = whole;
            for (std::size_t k = 0; k < j; ++k) {
                scaled[j] -= scaled[k] * factors_[j][k];
            }
            if (j < i) {
                factors_[i][j] = scaled[j] * factors_[j][j];
            } else {
                factors_[i][i] = scaled[i] > repeatedLockShare * whole ? 1 / scaled[i] : 0;
            }
        }
    }
}

void StrideJoint::warmStart(double scale, const Pass& pass) {
    springImpulse_ = -model_->stiffness * (state_.coordinate - model_->length) * pass.kick;
    push(geometry_.coordinate, springImpulse_);
    for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
        unbooked_[slot] += impulses_[slot];
        impulses_[slot] *= scale;
        push(rowOf(slot), impulses_[slot]);
    }
}

// The bias includes how the lock curved away from its tangent in the last drift. The relaxing pass
// then undoes only as much as RATTLE's second kick would, and a pendulum keeps its energy.
void StrideJoint::solveLocks(const Pass& pass) {
    const std::size_t count = geometry_.lockCount;
    double biasRate = pass.joint.biasRate;
    if (const double worst = pass.relaxing ? 0 : error(); worst > 0) {
        const double fastest =
            state_.easing ? easedDistance(worst, pass.step) / pass.step : maxPushSpeed;
        biasRate = std::min(biasRate, fastest / worst);
    }
    std::array<double, maxLocks> change{};
    for (std::size_t i = 0; i < count; ++i) {
        const JointMeasure& lock = geometry_.locks[i];
        const double curving = pass.relaxing ? 0 : state_.curving[i] * pass.step;
        change[i] = -(rateOf(lock) + biasRate * lock.value + curving);
        for (std::size_t k = 0; k < i; ++k) {
            change[i] -= factors_[i][k] * change[k];
        }
    }
    for (std::size_t i = count; i-- > 0;) {
        change[i] *= factors_[i][i];
        for (std::size_t k = i + 1; k < count; ++k) {
            change[i] -= factors_[k][i] * change[k];
        }
        settle(i, pass.joint.share * (impulses_[i] + change[i]));
    }
}

void StrideJoint::solveStop(std::size_t slot, const Pass& pass) {
    const double sign = slot == LowerStop ? 1 : -1;
    const double gap =
        sign * (state_.coordinate - (slot == LowerStop ? model_->lower : model_->upper));
    if (gap == infinity) {
        return;
    }
    const double fastest =
        state_.easing ? easedDistance(std::abs(gap), pass.step) / pass.step : maxPushSpeed;
    const double bias = gap > 0 ? gap / pass.step : std::max(pass.joint.biasRate * gap, -fastest);
    const double rigid =
        sign * impulses_[slot] - (sign * rateOf(geometry_.coordinate) + bias) / mobility_;
    settle(slot, sign * std::max(0.0, gap > 0 ? rigid : pass.joint.share * rigid));
}

void StrideJoint::solveDrives(const Pass& pass) {
    if (const auto& motor = model_->motor) {
        const double room = motor->speed > 0 ? model_->upper - state_.coordinate
                                             : state_.coordinate - model_->lower;
        // With no limit to its effort, it would fight its stop for ever.
        const double fastest =
            motor->maxEffort == infinity ? std::max(room, 0.0) / pass.step : infinity;
        const double speed = std::clamp(motor->speed, -fastest, fastest);
        const double most = motor->maxEffort * pass.kick;
        const double wanted =
            impulses_[MotorSlot] + (speed - rateOf(geometry_.coordinate)) / mobility_;
        settle(MotorSlot, std::clamp(wanted, -most, most));
    }
    // Implicit Euler is the explicit spring with a damper of k h beside it.
    const bool stiff =
        model_->stiffness * mobility_ * square(pass.step) > square(explicitSpringPhase);
    const double resistance =
        (model_->damping + (stiff ? model_->stiffness * pass.step : 0)) * pass.kick;
    const double freeRate = rateOf(geometry_.coordinate) - mobility_ * impulses_[DamperSlot];
    settle(DamperSlot, -resistance * freeRate / (1 + resistance * mobility_));
}

void StrideJoint::solve(const Pass& pass) {
    if (mobility_ > 0) {
        solveDrives(pass);
        solveStop(LowerStop, pass);
        solveStop(UpperStop, pass);
    }
    solveLocks(pass);
}

void StrideJoint::book(Ledger& ledger) {
    const auto drivenRate = [&](const JointMeasure& row) {
        return (a_->motion == Motion::Kinematic ? power(row.onA, a_->mean) : 0) +
               (b_->motion == Motion::Kinematic ? power(row.onB, b_->mean) : 0);
    };
    ledger.drive -= springImpulse_ * drivenRate(geometry_.coordinate);
    for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
        const double impulse = impulses_[slot] + unbooked_[slot];
        booked_[slot] = impulse;
        unbooked_[slot] = -impulses_[slot];
        if (impulse == 0) {
            continue;
        }
        const JointMeasure& row = rowOf(slot);
        const double work = impulse * (power(row.onA, a_->mean) + power(row.onB, b_->mean));
        ledger.drive -= impulse * drivenRate(row);
        if (slot == MotorSlot) {
            ledger.drive += work;
        } else if (slot == DamperSlot) {
            ledger.damping -= work;
        } else if (state_.easing) {
            ledger.hand += work;
        } else {
            ledger.impact -= work;
        }
    }
    for (std::size_t i = 0; i < geometry_.lockCount; ++i) {
        driftRates_[i] = rateOf(geometry_.locks[i]);
    }
}

void StrideJoint::follow(double step) {
    std::array<double, maxLocks> expected{};
    for (std::size_t i = 0; i < geometry_.lockCount; ++i) {
        expected[i] = geometry_.locks[i].value + driftRates_[i] * step;
    }
    measure();
    for (std::size_t i = 0; i < geometry_.lockCount; ++i) {
        state_.curving[i] = (geometry_.locks[i].value - expected[i]) / square(step);
    }
}

JointState StrideJoint::remember(double kick) const {
    JointState state = state_;
    Vec3 impulse = springImpulse_ * geometry_.coordinate.onA.linear;
    for (std::size_t slot = 0; slot < JointSlotCount; ++slot) {
        state.loads[1][slot] = booked_[slot] / (slot == UpperStop ? -kick : kick);
        impulse += booked_[slot] * rowOf(slot).onA.linear;
    }
    state.loads[0] = state.loads[1];
    state.push = impulse / kick;
    state.force = state.push.norm();
    return state;
}

} // namespace polhode
