#include "physics/dynamics/soft_step/stride_contact.h"

#include <algorithm>

namespace polhode {
namespace {

/// A row with less than this share of the bodies' mobility is one that a planar world forbids.
constexpr double immobileShare = 1e-6;

} // namespace

// Friction acts at the centroid of the touching points, as a uniformly pressed disc.
void StrideContact::placeFriction() {
    const double lowest = std::ranges::min(points, {}, &StridePoint::gap).gap;
    Vec3 normal = Vec3::Zero();
    Vec3 reach = Vec3::Zero();
    armA_.setZero();
    touching_ = 0;
    double count = 0;
    double squares = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const StridePoint& point = points[i];
        if (point.impulse > 0 || point.gap <= std::max(lowest, 0.0) + levelGap_) {
            touching_ |= 1U << i;
            armA_ += point.armA;
            reach += point.measuredGap * point.normal;
            normal += point.normal;
            squares += point.armA.squaredNorm();
            ++count;
        }
    }
    armA_ /= count;
    armB_ = armA_ + apart - reach / count;
    const double spread = count > 1 ? std::max(0.0, squares / count - armA_.squaredNorm()) : 0;
    constexpr double corneredFace = 0.8; // the disc's radius over the corners' rms distance
    drillingArm_ = 2 * std::sqrt(square(patchRadius_) + square(corneredFace) * spread) / 3;
    frame_.col(2) = normal.squaredNorm() > 0.25 ? Vec3(normal.normalized()) : points[0].normal;
    frame_.col(0) = frame_.col(2).unitOrthogonal();
    frame_.col(1) = frame_.col(2).cross(frame_.col(0));
    weigh();
}

void StrideContact::weigh() {
    const Vec3 linear = a->inverseMass + b->inverseMass;
    const double least = immobileShare * linear.x();
    for (StridePoint& point : points) {
        point.turnA = a->inverseInertia * point.leverA;
        point.turnB = b->inverseInertia * point.leverB;
        const double mobility = point.normal.cwiseAbs2().dot(linear) +
                                point.leverA.dot(point.turnA) + point.leverB.dot(point.turnB);
        point.mass = mobility > least ? 1 / mobility : 0;
    }
    using Pair = Eigen::Matrix<double, 3, 2>;
    const Pair tangents = frame_.leftCols<2>();
    Pair leversA;
    Pair leversB;
    for (int k = 0; k < 2; ++k) {
        leversA.col(k) = armA_.cross(tangents.col(k));
        leversB.col(k) = armB_.cross(tangents.col(k));
    }
    Eigen::Matrix2d mobility = tangents.transpose() * linear.asDiagonal() * tangents +
                               leversA.transpose() * (a->inverseInertia * leversA) +
                               leversB.transpose() * (b->inverseInertia * leversB);
    mobility.diagonal().array() += least;
    slidingMass_ = mobility.inverse();
    slidingMobility_ = mobility.diagonal().maxCoeff() + std::abs(mobility(0, 1));
    const Mat3 turning = a->inverseInertia + b->inverseInertia;
    drillingMobility_ = frame_.col(2).dot(turning * frame_.col(2));
    rollingMobility_ = turning.trace() - drillingMobility_;
    if (drillingMobility_ < immobileShare * rollingMobility_) {
        drillingArm_ = 0;
    }
}

void StrideContact::pushFriction(const Vec3& impulse) const {
    const Vec3 force = frame_.leftCols<2>() * impulse.head<2>();
    const Vec3 torque = impulse.z() * frame_.col(2);
    a->push(force, torque + armA_.cross(force));
    b->push(-force, -torque - armB_.cross(force));
}

Vec3 StrideContact::slipOf(const Spatial& ofA, const Spatial& ofB) const {
    const Vec3 relative =
        ofA.linear + ofA.angular.cross(armA_) - ofB.linear - ofB.angular.cross(armB_);
    return {relative.dot(frame_.col(0)), relative.dot(frame_.col(1)),
            (ofA.angular - ofB.angular).dot(frame_.col(2))};
}

// The impulse lies in an ellipsoid. If the one that stops all slip does not, a projected gradient
// step is taken: only that settles on friction that opposes the slip.
void StrideContact::solveFriction(double load) {
    const double limit = coefficient_ * load;
    Vec3 wanted = Vec3::Zero();
    if (limit > 0) {
        const Vec3 slip = slipOf(a->velocity, b->velocity);
        const bool drills = drillingArm_ > 0;
        const Vec3 axes(limit, limit, drills ? limit * drillingArm_ : 1);
        wanted.head<2>() = friction_.head<2>() - slidingMass_ * slip.head<2>();
        wanted.z() = drills ? friction_.z() - slip.z() / drillingMobility_ : 0;
        if (wanted.cwiseQuotient(axes).squaredNorm() > 1) {
            const double arm2 = square(drillingArm_);
            const double mobility = std::max(slidingMobility_, arm2 * drillingMobility_);
            wanted = friction_ - Vec3(slip.x(), slip.y(), arm2 * slip.z()) / mobility;
            wanted /= std::max(1.0, wanted.cwiseQuotient(axes).norm());
        }
    }
    if (wanted != friction_) {
        pushFriction(wanted - friction_);
        friction_ = wanted;
    }
}

void StrideContact::solveRolling(double load) {
    const Vec3 rate = perpendicularPart(a->velocity.angular - b->velocity.angular, frame_.col(2));
    const double limit = load * (rollingFriction_ + rollingDamping_ * rate.norm());
    Vec3 wanted = rolling_ - rate / rollingMobility_;
    if (const double size = wanted.norm(); size > limit) {
        wanted *= limit / size;
    }
    a->push(Vec3::Zero(), wanted - rolling_);
    b->push(Vec3::Zero(), rolling_ - wanted);
    rolling_ = wanted;
}

} // namespace polhode
