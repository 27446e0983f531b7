#pragma once

#include "physics/core/math.h"

namespace polhode {

/// A force and a torque, or their impulses, or a linear and an angular velocity.
struct Spatial {
    Vec3 linear = Vec3::Zero();
    Vec3 angular = Vec3::Zero();

    Spatial& operator+=(const Spatial& other) {
        linear += other.linear;
        angular += other.angular;
        return *this;
    }
};

} // namespace polhode
