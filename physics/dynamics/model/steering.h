#pragma once

#include "physics/dynamics/model/energy.h"
#include "physics/dynamics/model/live_values.h"

namespace polhode {

/// The motion of a kinematic body whose velocity follows formulas, over one tick. It depends only
/// on the state as the tick began, so every island sees the same. Times count from there.
class Steering {
public:
    Steering(const Model& model, const State& state, int body);

    /// With its jumps on the side that they are on at `branch`.
    Velocity velocityAt(double time, double branch) const;
    Velocity meanVelocity(double from, double to) const;
    double timeToJump(double from) const { return values_.timeToJump(instant(from)); }
    double pace(double time) const { return values_.pace(instant(time)); }

    /// The body at the end of this time.
    BodyState after(double duration) const;

private:
    Instant instant(double time) const { return {view_, start_ + time, time}; }
    Spatial valuesAt(double time, double branch) const;
    /// Less what a planar world forbids.
    Velocity allowed(const Spatial& velocity, const Quat& orientation) const;

    StateView view_;
    const LiveValues& values_;
    const BodyModel& model_;
    const BodyState& body_;
    double start_;
};

/// Brings all that live formulas set up to date, after bodies were placed or the model changed.
void followLiveFormulas(const Model& model, State& state);

/// What `State::pumped` should be at this time.
double pumpedEnergy(const Model& model, const State& state, double time);

} // namespace polhode
