#pragma once

// When a gap, a contact's or a joint stop's, takes part in a step, and when it closes. A rate is
// positive where the gap opens, and `landing` is the speed under which it closes with no impact.

#include "physics/core/math.h"
#include "physics/dynamics/model/tolerances.h"

#include <algorithm>

namespace polhode {

/// The first kick holds a gap that is closed, or may land gently in this step.
inline bool isHeld(double gap, double rate, double landing, double step) {
    return gap <= closedGap || (gap <= closedGap + fastestLanding * step && rate >= -landing);
}

/// Whether a gap that bears load in the first kick was already at rest before it.
inline bool isResting(double gap, double rate) {
    return gap <= closedGap && std::abs(rate) <= restingRate;
}

/// An upper bound on the speed at which a gap lands in a step. 0 if it was at rest.
inline double landingSpeedOf(double gap, double rate, double step) {
    return isResting(gap, rate) ? 0 : std::abs(rate) + 2 * std::max(gap, 0.0) / step;
}

/// The second kick holds closed gaps, but one that has just arrived at speed stays out: its impact
/// opens the next step.
inline bool staysClosed(double gap, double rate, double landing, bool boreLoad) {
    return boreLoad ? gap <= allowedOverlap : gap <= closedGap && rate >= -landing;
}

/// At its present rate; infinite unless that makes an impact.
inline double timeToClose(double gap, double rate, double landing) {
    return gap > closedGap && rate < -landing ? gap / -rate : infinity;
}

/// The root of the parabola that starts at `gap` with `rate`, and is at `endGap` after `step`.
inline double closingTime(double gap, double rate, double endGap, double step) {
    const double curving = (endGap - gap - rate * step) / square(step);
    return 2 * gap / (std::sqrt(square(rate) - 4 * curving * gap) - rate);
}

/// How much of a misplacement one step eases out: a factor e in 50 ms, and at least 1 cm/s.
inline double easedDistance(double misplacement, double step) {
    constexpr double easingTime = 0.05;
    constexpr double easingSpeed = 0.01;
    return std::min(misplacement, step * (misplacement / easingTime + easingSpeed));
}

} // namespace polhode
