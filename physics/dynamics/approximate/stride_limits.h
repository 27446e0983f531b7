#pragma once

// How long a stride and its sub-steps may be.

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

namespace polhode {

/// This fraction of a body's size is added to its motion margin, even at rest.
inline constexpr double lookoutShare = 0.02;

/// Gathers the limits that bodies, contacts and joints set.
class StrideLimits {
public:
    static constexpr int maxTicks = 16;

    explicit StrideLimits(int mostTicks) : stride_(mostTicks * tickLength) {}

    /// Call with the size of the smallest body (m).
    void addSize(double size, const World& world);
    /// For a body that is near contact or jointed.
    void addTurning(const BodyModel& body, const BodyState& state, const World& world);
    void addContact(const Vec3& velocity, double clearance, double thickness) {
        if (const double way = longestPass(clearance, thickness);
            velocity.squaredNorm() * square(stride_) > square(way)) {
            stride_ = way / velocity.norm();
        }
    }
    /// How far two bodies may pass each other in a stride. Any farther, and the plane that stood
    /// between them at its start would stop a near miss.
    static double longestPass(double clearance, double thickness) {
        constexpr double passingShare = 0.5;
        return std::max(clearance, passingShare * thickness);
    }
    void addOscillation(double frequency);
    /// Like `addOscillation`, with a shorter stride, so that samples interpolated within it still
    /// show the spring's energy.
    void addSpring(double frequency);

    void narrowTo(const StrideLimits& other);

    int ticks() const;
    double duration() const { return ticks() * tickLength; }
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
