#pragma once

#include "physics/core/math.h"

#include <algorithm>

namespace polhode::ui {

/// The numbers from `low` to `high`, both included. It starts empty.
struct Interval {
    double low = infinity;
    double high = -infinity;

    static constexpr Interval everything() { return {-infinity, infinity}; }

    bool empty() const { return low > high; }
    double width() const { return high - low; }
    bool contains(double value) const { return low <= value && value <= high; }
    /// 0 at `low` and 1 at `high`.
    double shareOf(double value) const { return (value - low) / width(); }
    double at(double share) const { return low + share * width(); }

    void include(double value) { include({value, value}); }
    void include(const Interval& other) {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
    bool operator==(const Interval&) const = default;
};

} // namespace polhode::ui
