#pragma once

#include "physics/core/math.h"

#include <vector>

namespace polhode {

/// An inverse inertia, as base I + excess3 a3 a3' + excess1 a1 a1' for two principal axes. The last
/// term is zero for a symmetric body.
struct InverseMoments {
    double base = 0;
    double excess3 = 0;
    Vec3 axis3 = Vec3::UnitZ();
    double excess1 = 0;
    Vec3 axis1 = Vec3::UnitX();

    Vec3 operator*(const Vec3& momentum) const {
        const Vec3 turning = base * momentum + excess3 * momentum.dot(axis3) * axis3;
        return excess1 == 0 ? turning : Vec3(turning + excess1 * momentum.dot(axis1) * axis1);
    }
    InverseMoments turnedBy(const Mat3& rotation) const {
        return {base, excess3, rotation * axis3, excess1,
                excess1 == 0 ? axis1 : Vec3(rotation * axis1)};
    }
};

/// A body's inertia, and how it turns when no torque acts.
class Rotor {
public:
    /// Cannot be turned.
    Rotor() = default;
    explicit Rotor(const Mat3& inertia);

    const Mat3& inertia() const { return inertia_; }
    const InverseMoments& inverse() const { return inverse_; }
    double smallestMoment() const { return moments_.minCoeff(); }
    bool isSymmetric() const { return inverse_.excess1 == 0; }
    bool isIsotropic() const { return inverse_.excess1 == 0 && inverse_.excess3 == 0; }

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
    /// Axes 1 and 2 have the two closest moments. An axis's excess is 1 / I_k - 1 / I_2.
    InverseMoments inverse_;
};

/// The orientation after turning by a rotation vector in the world frame.
Quat turned(const Quat& orientation, const Vec3& rotation);

} // namespace polhode
