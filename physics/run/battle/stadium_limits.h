#pragma once

#include "physics/scene/scene.h"

namespace polhode {

/// Where a top is still in play: within a bowl's rim, or over any part of another stadium.
class StadiumLimits {
public:
    StadiumLimits() = default;
    explicit StadiumLimits(const Body& stadium);

    /// Of a bowl alone.
    std::optional<double> rim() const { return rim_; }
    /// `stadium` is the body that this was made from, and `pose` is where that is now.
    bool holds(const Body& stadium, const Pose& pose, const Vec3& point) const;

private:
    std::optional<double> rim_;
};

} // namespace polhode
