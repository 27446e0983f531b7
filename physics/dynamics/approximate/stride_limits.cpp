#include "physics/dynamics/approximate/stride_limits.h"

#include "physics/dynamics/model/body_motion.h"

#include <algorithm>

namespace polhode {
namespace {

/// A sub-step is this fraction of sqrt(size / g), so that piles of any scale sag by the same
/// fraction of their bodies' size.
constexpr double fallTimeShare = 0.015;
constexpr double leastGravity = 9.81;
constexpr double subStepsInStride = 8;

// Floors (s), which bound the cost of a tick.
constexpr double shortestSizedStep = tickLength / 4;
constexpr double shortestSubStep = tickLength / 16;

// The phases (rad) that a stride and a sub-step may cover.
constexpr double strideTilt = 0.3;
constexpr double strideOscillation = 0.8;
constexpr double strideSpring = 0.2;
constexpr double subStepOscillation = 0.1;

constexpr double tickCountRounding = 1e-9;

} // namespace

void StrideLimits::addSize(double size, const World& world) {
    const double gravity = std::max(world.gravity.norm(), leastGravity);
    const double step = fallTimeShare * std::sqrt(size / gravity);
    sizedStep_ = std::min(sizedStep_, std::max(step, shortestSizedStep));
    stride_ = std::min(stride_, subStepsInStride * sizedStep_);
}

void StrideLimits::addTurning(const BodyModel& body, const BodyState& state, const World& world) {
    if (body.isBall && body.rotor.isIsotropic()) {
        return;
    }
    const Vec3& angular = state.velocity.angular;
    const Vec3 axis = state.orientation * Vec3::UnitZ();
    // A stride takes paths to be straight. That of a cam's axis is out by its offset times half the
    // square of the turn.
    const double sweep =
        std::max(sweepSpeed(body, axis, angular),
                 std::abs(angular.dot(axis)) * std::sqrt(body.sweep.spinning * body.radius));
    if (sweep > 0) {
        stride_ = std::min(stride_, strideTilt * body.radius / sweep);
    }
    if (state.motion == Motion::Dynamic && !world.planar && !body.rotor.isIsotropic()) {
        const double nutation = state.velocity.momentum.norm() / body.rotor.smallestMoment();
        addOscillation(std::min(nutation, 2 * angular.norm()));
    }
}

void StrideLimits::addOscillation(double frequency) {
    if (frequency > 0) {
        stride_ = std::min(stride_, strideOscillation / frequency);
        step_ = std::min(step_, std::max(subStepOscillation / frequency, shortestSubStep));
    }
}

void StrideLimits::addSpring(double frequency) {
    addOscillation(frequency);
    if (frequency > 0) {
        stride_ = std::min(stride_, strideSpring / frequency);
    }
}

void StrideLimits::narrowTo(const StrideLimits& other) {
    stride_ = std::min(stride_, other.stride_);
    sizedStep_ = std::min(sizedStep_, other.sizedStep_);
    step_ = std::min(step_, other.step_);
}

int StrideLimits::ticks() const {
    return std::max(1, static_cast<int>(stride_ / tickLength + tickCountRounding));
}

int StrideLimits::subSteps(int ticks) const {
    const double count = ticks * tickLength / std::min(step_, sizedStep_);
    return std::max(2, static_cast<int>(std::ceil(count - tickCountRounding)));
}

} // namespace polhode
