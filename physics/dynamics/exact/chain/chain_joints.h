#pragma once

#include "physics/core/math.h"

#include <span>
#include <vector>

namespace polhode {

/// A body of a chain at one instant. Joint i holds the inner anchor of body i to the outer anchor
/// of body i - 1, or to the world.
struct ChainPose {
    double inverseMass;
    Mat3 inverseInertia;
    Vec3 inner; ///< arms, from the centre of mass
    Vec3 outer;
};

/// The mobility of a chain's joints, factorised in linear time. Its storage is reused.
class ChainJoints {
public:
    /// Without an anchor there is no joint 0, and its entry comes out as zero.
    void factorise(std::span<const ChainPose> bodies, bool anchored);

    /// Solves in place: from the wanted change of each joint's relative velocity to the impulse on
    /// its body.
    void solve(std::span<Vec3> values) const;

private:
    std::vector<Mat3> inversePivots_;
    std::vector<Mat3> multipliers_; ///< in L D L^T, L's block between a joint and the one before it
};

} // namespace polhode
