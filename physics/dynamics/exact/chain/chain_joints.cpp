#include "physics/dynamics/exact/chain/chain_joints.h"

namespace polhode {
namespace {

/// Column k is the angular velocity from a unit impulse along axis k at this arm.
Mat3 turningFrom(const Mat3& inverseInertia, const Vec3& arm) {
    Mat3 turning;
    for (int k = 0; k < 3; ++k) {
        turning.row(k) = inverseInertia.col(k).cross(arm);
    }
    return turning;
}

/// Column k is the velocity that such an impulse gives the point at this arm.
Mat3 responseAt(double inverseMass, const Mat3& turning, const Vec3& arm) {
    Mat3 response;
    for (int k = 0; k < 3; ++k) {
        response.col(k) = turning.col(k).cross(arm);
        response(k, k) += inverseMass;
    }
    return response;
}

} // namespace

void ChainJoints::factorise(std::span<const ChainPose> bodies, bool anchored) {
    inversePivots_.resize(bodies.size());
    multipliers_.resize(bodies.size() + 1);
    Mat3 before = Mat3::Zero(); // the mobility of the chain so far, at its outer end
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const auto& [inverseMass, inverseInertia, inner, outer] = bodies[i];
        const Mat3 fromInner = turningFrom(inverseInertia, inner);
        const Mat3 across = responseAt(inverseMass, fromInner, outer);
        const Mat3 pivot = before + responseAt(inverseMass, fromInner, inner);
        inversePivots_[i] = i > 0 || anchored ? Mat3(pivot.inverse()) : Mat3::Zero();
        multipliers_[i + 1].noalias() = -across * inversePivots_[i];
        before = responseAt(inverseMass, turningFrom(inverseInertia, outer), outer);
        before.noalias() += multipliers_[i + 1] * across.transpose();
    }
}

void ChainJoints::solve(std::span<Vec3> values) const {
    for (std::size_t i = 1; i < values.size(); ++i) {
        values[i] -= multipliers_[i] * values[i - 1];
    }
    Vec3 next = Vec3::Zero();
    for (std::size_t i = values.size(); i-- > 0;) {
        next = inversePivots_[i] * values[i] - multipliers_[i + 1].transpose() * next;
        values[i] = next;
    }
}

} // namespace polhode
