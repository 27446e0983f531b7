#pragma once

#include <cmath>

namespace polhode {

/// Detects inelastic collapse, an infinite series of ever smaller impacts, and tells it from a
/// cascade that is only long. In collapse the closing speeds decay exponentially. If the bodies
/// will separate, as an elastic block between a wall and a heavy block does, the speeds follow a
/// sine instead.
class CollapseWatch {
public:
    /// Returns true at the end of each window of impacts. Each is twice as long as the last.
    bool note(double speed) {
        sum_ += speed;
        if (++count_ < length_) {
            return false;
        }
        const double mean = sum_ / length_;
        const double rate = math::log(lastMean_ / mean) / length_;
        steadyWindows_ =
            rate > 0 && std::abs(rate - lastRate_) < steadiness * rate ? steadyWindows_ + 1 : 0;
        lastMean_ = mean;
        lastRate_ = rate;
        sum_ = count_ = 0;
        length_ *= 2;
        return true;
    }

    bool hasCollapsed() const { return steadyWindows_ >= 2; }

private:
    /// The rate of a sine's decay doubles from one window to the next.
    static constexpr double steadiness = 0.02;

    double length_ = 48;
    double count_ = 0;
    double sum_ = 0;
    double lastMean_ = 0;
    double lastRate_ = 0;
    int steadyWindows_ = 0;
};

} // namespace polhode
