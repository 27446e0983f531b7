#pragma once

// Rules for when a gap, of a contact or of a joint limit, enters the solve, and for when it closes.
// `rate` is the gap's rate of change (m/s), positive when it opens. A gap that closes more slowly
// than `landing`, the restitution threshold, "lands": it closes with no impact and no bounce.

#include "physics/core/math.h"
#include "physics/dynamics/model/tolerances.h"

#include <algorithm>

namespace polhode {

/// Whether the first half kick constrains a gap: it is closed, or may land in this step.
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

/// Whether the second half kick constrains a gap. One that has just closed at speed is left out,
/// and its impact is resolved at the start of the next step.
inline bool staysClosed(double gap, double rate, double landing, bool boreLoad) {
    return boreLoad ? gap <= allowedOverlap : gap <= closedGap && rate >= -landing;
}

/// The time until a gap closes at its present rate. Infinite unless that makes an impact.
inline double timeToClose(double gap, double rate, double landing) {
    return gap > closedGap && rate < -landing ? gap / -rate : infinity;
}

/// The root of the parabola that starts at `gap` with `rate`, and is at `endGap` after `step`.
inline double closingTime(double gap, double rate, double endGap, double step) {
    const double curving = (endGap - gap - rate * step) / square(step);
    return 2 * gap / (std::sqrt(square(rate) - 4 * curving * gap) - rate);
}

/// How much of an initial overlap or joint error one step removes. This "easing" changes positions
/// only. The error decays with a time constant of 50 ms, plus 1 cm/s.
inline double easedDistance(double misplacement, double step) {
    constexpr double easingTime = 0.05;
    constexpr double easingSpeed = 0.01;
    return std::min(misplacement, step * (misplacement / easingTime + easingSpeed));
}

} // namespace polhode
