// The kinetic energy splits as |L|^2 / 2 I_2 + sum over k = 1, 3 of L_k^2 (1 / I_k - 1 / I_2) / 2.
// Each term alone is a steady turn, and the first commutes with the other two.
#include "physics/dynamics/model/rotor.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <array>

namespace polhode {
namespace {

/// Moments that agree to this share differ by rounding alone.
constexpr double equalMoments = 1e-12;

/// The turn (rad) of one fourth-order step, which keeps the energy to about 1e-8.
constexpr double maxTumbleAngle = 0.025;
/// Under this turn the midpoint rule is exact to rounding.
constexpr double slightTumbleAngle = 1e-5;
constexpr double maxTumbleSteps = 1e5;
/// A body that would need this many is running away, and the sooner that is seen the better.
constexpr double runawayTumbleSteps = 1e7;

/// `turnBy`, with series in place of sine and cosine where they are exact to rounding.
Quat quickTurn(const Vec3& rotation) {
    const double x = rotation.squaredNorm() / 4;
    if (x > 0.01) {
        return turnBy(rotation);
    }
    const double cosine =
        1 + x * (-1. / 2 + x * (1. / 24 + x * (-1. / 720 + x * (1. / 40320 - x * (1. / 3628800)))));
    const double sinc = 1 + x * (-1. / 6 + x * (1. / 120 + x * (-1. / 5040 + x * (1. / 362880))));
    const Vec3 part = sinc / 2 * rotation;
    return {cosine, part.x(), part.y(), part.z()};
}

Quat renormalised(const Quat& nearlyUnit) {
    return Quat(nearlyUnit.coeffs() * ((3 - nearlyUnit.squaredNorm()) / 2));
}

} // namespace

Rotor::Rotor(const Mat3& inertia) : inertia_(inertia) {
    const Eigen::SelfAdjointEigenSolver<Mat3> principal(inertia);
    moments_ = principal.eigenvalues();
    const Vec3 inverse = moments_.cwiseInverse();
    const int first = inverse[0] - inverse[1] <= inverse[1] - inverse[2] ? 0 : 2;
    const auto excess = [&](int k) {
        const double difference = inverse[k] - inverse[1];
        return std::abs(difference) > equalMoments * inverse[1] ? difference : 0;
    };
    axis1_ = principal.eigenvectors().col(first);
    axis3_ = principal.eigenvectors().col(2 - first);
    inverse2_ = inverse[1];
    excess1_ = excess(first);
    excess3_ = excess(2 - first);
}

Mat3 Rotor::inverseInertia(const Mat3& rotation) const {
    const Vec3 third = rotation * axis3_;
    Mat3 inverse = excess3_ * third * third.transpose();
    if (!isSymmetric()) {
        const Vec3 first = rotation * axis1_;
        inverse += excess1_ * first * first.transpose();
    }
    inverse.diagonal().array() += inverse2_;
    return inverse;
}

Quat Rotor::turn(const Quat& orientation, const Vec3& momentum, double time) const {
    const Quat precessed = quickTurn(time * inverse2_ * momentum) * orientation;
    if (isIsotropic()) {
        return renormalised(precessed);
    }
    const Vec3 local = orientation.conjugate() * momentum;
    const Quat own = isSymmetric() ? quickTurn(time * excess3_ * local.dot(axis3_) * axis3_)
                                   : tumble(local, time);
    return renormalised(precessed * own);
}

// Yoshida's fourth-order composition of the turns about axes 1 and 3.
Quat Rotor::tumble(Vec3 bodyMomentum, double time) const {
    constexpr double outer = 1.3512071919596578; // 1 / (2 - 2^(1/3))
    constexpr double inner = 1 - 2 * outer;
    constexpr std::array shares{
        outer / 2, outer, (outer + inner) / 2, inner, (outer + inner) / 2, outer, outer / 2};
    const double rate =
        math::hypot(bodyMomentum.norm() * excess1_,
                    std::abs(bodyMomentum.dot(axis3_) * excess3_) +
                        bodyMomentum.norm() * std::sqrt(std::abs(excess1_ * excess3_)));
    if (rate * time < slightTumbleAngle) {
        const Vec3 rest = excess1_ * bodyMomentum.dot(axis1_) * axis1_ +
                          excess3_ * bodyMomentum.dot(axis3_) * axis3_;
        const Vec3 middle = bodyMomentum - time / 2 * rest.cross(bodyMomentum);
        return quickTurn(time * (excess1_ * middle.dot(axis1_) * axis1_ +
                                 excess3_ * middle.dot(axis3_) * axis3_));
    }
    const double wanted = std::ceil(rate * time / maxTumbleAngle);
    const int steps = wanted > 1 && wanted < runawayTumbleSteps
                          ? static_cast<int>(std::min(wanted, maxTumbleSteps))
                          : 1;
    Quat whole = Quat::Identity();
    for (int step = 0; step < steps; ++step) {
        bool aboutFirst = true;
        for (const double share : shares) {
            const Vec3& axis = aboutFirst ? axis1_ : axis3_;
            const double excess = aboutFirst ? excess1_ : excess3_;
            const Quat part =
                quickTurn(share * time / steps * excess * bodyMomentum.dot(axis) * axis);
            whole *= part;
            bodyMomentum = part.conjugate() * bodyMomentum;
            aboutFirst = !aboutFirst;
        }
    }
    return whole;
}

// |L|^2 and E = e1 L1^2 + e3 L3^2 are kept, and the excesses e1 and e3 differ in sign. The path
// circles the axis p whose excess has E's sign, and seen along it is an ellipse.
std::vector<Vec3> Rotor::polhode(const Vec3& bodyMomentum, int segments) const {
    const Mat3 inverse = inverseInertia(Mat3::Identity());
    if (isIsotropic()) {
        return {inverse * bodyMomentum};
    }
    const double energy =
        excess1_ * square(bodyMomentum.dot(axis1_)) + excess3_ * square(bodyMomentum.dot(axis3_));
    const bool aboutThird = energy * excess3_ >= 0;
    const Vec3& pole = aboutThird ? axis3_ : axis1_;
    const Vec3& across = aboutThird ? axis1_ : axis3_;
    const double ofPole = aboutThird ? excess3_ : excess1_;
    const double ofAcross = aboutThird ? excess1_ : excess3_;
    const double width = std::sqrt(std::max(0.0, bodyMomentum.squaredNorm() - energy / ofPole));
    std::vector<Vec3> path;
    for (int i = 0; i <= segments; ++i) {
        const double phase = 2 * pi * i / segments;
        const double first = width * math::cos(phase) / std::sqrt(1 - ofAcross / ofPole);
        const double along = std::sqrt(std::max(0.0, (energy - ofAcross * square(first)) / ofPole));
        path.emplace_back(inverse *
                          (first * across + width * math::sin(phase) * pole.cross(across) +
                           std::copysign(along, bodyMomentum.dot(pole)) * pole));
    }
    return path;
}

Quat turned(const Quat& orientation, const Vec3& rotation) {
    return renormalised(quickTurn(rotation) * orientation);
}

} // namespace polhode
