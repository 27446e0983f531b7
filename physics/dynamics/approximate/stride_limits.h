#pragma once

// How long a stride and its sub-steps may be.

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

namespace polhode {

/// Gathers the limits that bodies, contacts and joints set.
class StrideLimits {
public:
    static constexpr int maxTicks = 16;

    explicit StrideLimits(int mostTicks) : stride_(mostTicks * tickLength) {}

    /// Call with the size of the smallest body (m).
    void addSize(double size, const World& world);
    /// For a body that is near contact or jointed.
    void addTurning(const BodyModel& body, const BodyState& state, const World& world);
    void addContact(double speed, double clearance, double thickness);
    void addOscillation(double frequency);
    /// Like `addOscillation`, with a shorter stride, so that samples interpolated within it still
    /// show the spring's energy.
    void addSpring(double frequency);

    void narrowTo(const StrideLimits& other);

    int ticks() const;
    int subSteps(int ticks) const;
    /// The sub-step (s) that follows from the bodies' sizes alone. It sets the contact stiffness,
    /// which therefore stays the same when speed shortens the steps.
    double sizedStep() const { return sizedStep_; }

private:
    static constexpr double longestSubStep = 2e-3;

    double stride_;
    double sizedStep_ = longestSubStep;
    double step_ = longestSubStep;
};

} // namespace polhode
