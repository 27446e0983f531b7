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
    /// Of a velocity: that of the point at this arm.
    Vec3 at(const Vec3& arm) const { return linear + angular.cross(arm); }
    Spatial operator-() const { return {-linear, -angular}; }
};

inline Spatial operator*(double factor, const Spatial& vector) {
    return {factor * vector.linear, factor * vector.angular};
}

inline double power(const Spatial& load, const Spatial& velocity) {
    return load.linear.dot(velocity.linear) + load.angular.dot(velocity.angular);
}

} // namespace polhode
