#pragma once

#include "physics/core/math.h"

#include <vector>

namespace polhode {

/// A body's inertia, and how it turns when no torque acts.
class Rotor {
public:
    /// Cannot be turned.
    Rotor() = default;
    explicit Rotor(const Mat3& inertia);

    const Mat3& inertia() const { return inertia_; }
    double smallestMoment() const { return moments_.minCoeff(); }
    bool isSymmetric() const { return excess1_ == 0; }
    bool isIsotropic() const { return excess1_ == 0 && excess3_ == 0; }

    /// In the world frame, for a body turned by `rotation`.
    Mat3 inverseInertia(const Mat3& rotation) const;

    /// The orientation after `time` with the world angular momentum held fixed. Exact for a
    /// symmetric body, and of fourth order otherwise.
    Quat turn(const Quat& orientation, const Vec3& momentum, double time) const;

    /// The closed path that the angular velocity would follow in the body's frame with no torque,
    /// given the angular momentum in that frame.
    std::vector<Vec3> polhode(const Vec3& bodyMomentum, int segments) const;

private:
    Quat tumble(const Vec3& bodyMomentum, double time) const;

    Mat3 inertia_ = Mat3::Zero();
    Vec3 moments_ = Vec3::Zero();
    // Axes 1 and 2 have the two closest moments. An axis's excess is 1 / I_k - 1 / I_2.
    Vec3 axis1_ = Vec3::UnitX();
    Vec3 axis3_ = Vec3::UnitZ();
    double inverse2_ = 0;
    double excess1_ = 0;
    double excess3_ = 0;
};

/// The orientation after turning by a rotation vector in the world frame.
Quat turned(const Quat& orientation, const Vec3& rotation);

} // namespace polhode
