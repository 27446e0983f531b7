#pragma once

#include "physics/core/math.h"

namespace polhode::vision {

/// A round face as the camera sees it, which from an angle is an ellipse.
struct Disc {
    Vec2 centre = Vec2::Zero(); ///< in pixels
    double radius = 0;
    /// The ellipse is this share longer than the radius along the direction of half this vector's
    /// angle, and that share shorter across it.
    Vec2 stretch = Vec2::Zero();

    /// Takes a point of the unit circle to its offset from the centre, in pixels.
    Eigen::Matrix2d shape() const {
        return radius *
               Eigen::Matrix2d{{1 + stretch.x(), stretch.y()}, {stretch.y(), 1 - stretch.x()}};
    }
    bool operator==(const Disc&) const = default;
};

} // namespace polhode::vision
