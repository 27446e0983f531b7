#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

namespace polhode {

/// Takes a smooth motion through `duration`, in steps of at most `longest`, which its own estimate
/// of error chooses.
///
/// `attempt(length)` tries a step, and keeps it if its error, as a share of the tolerance, is at
/// most 1. It returns that share, or nothing if the motion has ceased to be smooth. `step` is the
/// first to try, and is updated for the next tick. Returns false if the motion is not smooth, or
/// if `isTooShort(step)` for a step that it needs.
template <class Attempt, class IsTooShort>
bool stepAdaptively(double duration, double& step, double longest, Attempt attempt,
                    IsTooShort isTooShort) {
    // A new step aims this far inside the tolerance, and is at most this multiple of the last.
    constexpr double safety = 0.85;
    constexpr double greatestGrowth = 2;
    for (double left = duration; left > 0;) {
        const double length = left / std::ceil(left / std::min(step, longest));
        const std::optional<double> error = attempt(length);
        if (!error || !std::isfinite(*error)) {
            return false;
        }
        // The fourth root stands in for the third or the fifth, at a fraction of their cost.
        step = length * std::min(greatestGrowth, safety / std::sqrt(std::sqrt(*error)));
        if (*error <= 1) {
            left -= length;
            step = std::max(step, length);
        } else if (isTooShort(step)) {
            return false;
        }
    }
    return true;
}

} // namespace polhode
