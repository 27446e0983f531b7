#pragma once

#include <cmath>
#include <cstdint>

namespace polhode {

/// The number of samples at `rate` over `duration`, with the first at its start. The end has one
/// too if it is a whole number of intervals on.
inline std::int64_t sampleCount(double duration, double rate) {
    // Without this, 0.29 s at 100 Hz, which is 28.999999999999996 intervals, would lose its last.
    constexpr double roundingSlack = 1e-9;
    return 1 + static_cast<std::int64_t>(std::floor(duration * rate + roundingSlack));
}

} // namespace polhode
