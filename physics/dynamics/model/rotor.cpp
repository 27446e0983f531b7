// The kinetic energy splits as |L|^2 / 2 I_2 + sum over k = 1, 3 of L_k^2 (1 / I_k - 1 / I_2) / 2.
// Each term alone is a steady turn, and the first commutes with the other two.
#include "physics/dynamics/model/rotor.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <tuple>
#include <utility>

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

/// The cosine of half an angle, and its sine over the angle, from the angle's square. Series stand
/// in where they are exact to rounding.
std::pair<double, double> halfTurnOf(double squared) {
    const double x = squared / 4;
    if (x > 0.01) {
        const auto [sine, cosine] = math::sinCos(std::sqrt(x));
        return {cosine, sine / std::sqrt(squared)};
    }
    // Grouped in pairs of terms, which the processor works out side by side.
    const double xx = x * x;
    return {(1 - x * (1. / 2)) +
                xx * ((1. / 24 - x * (1. / 720)) + xx * (1. / 40320 - x * (1. / 3628800))),
            (1. / 2 - x * (1. / 12)) + xx * ((1. / 240 - x * (1. / 10080)) + xx * (1. / 725760))};
}

/// `turnBy`, at a fraction of its cost for the small turns of a step.
Quat quickTurn(const Vec3& rotation) {
    const auto [cosine, scale] = halfTurnOf(rotation.squaredNorm());
    return {cosine, scale * rotation.x(), scale * rotation.y(), scale * rotation.z()};
}

/// Turns a body about axis I of its principal frame. `momentum` is in that frame, and stays fixed
/// in the world.
template <int I>
void turnAboutAxis(double angle, Quat& turn, Vec3& momentum) {
    constexpr int j = (I + 1) % 3;
    constexpr int k = (I + 2) % 3;
    const auto rotate = [](double& first, double& second, double cosine, double sine) {
        std::tie(first, second) =
            std::pair(cosine * first + sine * second, cosine * second - sine * first);
    };
    const auto [cosine, scale] = halfTurnOf(square(angle));
    const double sine = scale * angle;
    rotate(turn.vec()[I], turn.w(), cosine, sine);
    rotate(turn.vec()[j], turn.vec()[k], cosine, sine);
    rotate(momentum[j], momentum[k], 1 - 2 * square(sine), 2 * sine * cosine);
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
    inverse_ = {inverse[1], excess(2 - first), principal.eigenvectors().col(2 - first),
                excess(first), principal.eigenvectors().col(first)};
}

Mat3 Rotor::inverseInertia(const Mat3& rotation) const {
    const Vec3 third = rotation * inverse_.axis3;
    Mat3 inverse = inverse_.excess3 * third * third.transpose();
    if (!isSymmetric()) {
        const Vec3 first = rotation * inverse_.axis1;
        inverse += inverse_.excess1 * first * first.transpose();
    }
    inverse.diagonal().array() += inverse_.base;
    return inverse;
}

Quat Rotor::turn(const Quat& orientation, const Vec3& momentum, double time) const {
    if (!isSymmetric() &&
        momentum.squaredNorm() * square(time) < square(slightTumbleAngle * smallestMoment())) {
        const Vec3 local = orientation.conjugate() * momentum;
        const Vec3 middle = local - time / 2 * (inverse_ * local).cross(local);
        return renormalised(orientation * quickTurn(time * (inverse_ * middle)));
    }
    const Quat precessed = quickTurn(time * inverse_.base * momentum) * orientation;
    if (isIsotropic()) {
        return renormalised(precessed);
    }
    const Vec3 local = orientation.conjugate() * momentum;
    const Quat own =
        isSymmetric()
            ? quickTurn(time * inverse_.excess3 * local.dot(inverse_.axis3) * inverse_.axis3)
            : tumble(local, time);
    return renormalised(precessed * own);
}

// Yoshida's fourth-order composition of the turns about axes 1 and 3.
Quat Rotor::tumble(const Vec3& bodyMomentum, double time) const {
    constexpr double outer = 1.3512071919596578; // 1 / (2 - 2^(1/3))
    constexpr double inner = 1 - 2 * outer;
    const Vec3 axis2 = inverse_.axis3.cross(inverse_.axis1);
    Vec3 momentum(bodyMomentum.dot(inverse_.axis1), bodyMomentum.dot(axis2),
                  bodyMomentum.dot(inverse_.axis3));
    const double size = bodyMomentum.norm();
    const double rate =
        math::hypot(size * inverse_.excess1,
                    std::abs(momentum.z() * inverse_.excess3) +
                        size * std::sqrt(std::abs(inverse_.excess1 * inverse_.excess3)));
    const double wanted = std::ceil(rate * time / maxTumbleAngle);
    const int steps = wanted > 1 && wanted < runawayTumbleSteps
                          ? static_cast<int>(std::min(wanted, maxTumbleSteps))
                          : 1;
    const double first = time / steps * inverse_.excess1;
    const double third = time / steps * inverse_.excess3;
    Quat whole = Quat::Identity();
    for (int step = 0; step < steps; ++step) {
        turnAboutAxis<0>(outer / 2 * first * momentum.x(), whole, momentum);
        for (const auto& [share, next] :
             {std::pair(outer, inner), std::pair(inner, outer), std::pair(outer, 0.0)}) {
            turnAboutAxis<2>(share * third * momentum.z(), whole, momentum);
            turnAboutAxis<0>((share + next) / 2 * first * momentum.x(), whole, momentum);
        }
    }
    whole.vec() = Vec3(whole.x() * inverse_.axis1 + whole.y() * axis2 + whole.z() * inverse_.axis3);
    return whole;
}

// |L|^2 and E = e1 L1^2 + e3 L3^2 are kept, and the excesses e1 and e3 differ in sign. The path
// circles the axis p whose excess has E's sign, and seen along it is an ellipse.
std::vector<Vec3> Rotor::polhode(const Vec3& bodyMomentum, int segments) const {
    const Mat3 inverse = inverseInertia(Mat3::Identity());
    if (isIsotropic()) {
        return {inverse * bodyMomentum};
    }
    const double energy = inverse_.excess1 * square(bodyMomentum.dot(inverse_.axis1)) +
                          inverse_.excess3 * square(bodyMomentum.dot(inverse_.axis3));
    const bool aboutThird = energy * inverse_.excess3 >= 0;
    const Vec3& pole = aboutThird ? inverse_.axis3 : inverse_.axis1;
    const Vec3& across = aboutThird ? inverse_.axis1 : inverse_.axis3;
    const double ofPole = aboutThird ? inverse_.excess3 : inverse_.excess1;
    const double ofAcross = aboutThird ? inverse_.excess1 : inverse_.excess3;
    const double width = std::sqrt(std::max(0.0, bodyMomentum.squaredNorm() - energy / ofPole));
    std::vector<Vec3> path;
    for (int i = 0; i <= segments; ++i) {
        const double phase = 2 * pi * i / segments;
        const auto [sine, cosine] = math::sinCos(phase);
        const double first = width * cosine / std::sqrt(1 - ofAcross / ofPole);
        const double along = std::sqrt(std::max(0.0, (energy - ofAcross * square(first)) / ofPole));
        path.emplace_back(inverse * (first * across + width * sine * pole.cross(across) +
                                     std::copysign(along, bodyMomentum.dot(pole)) * pole));
    }
    return path;
}

Quat turned(const Quat& orientation, const Vec3& rotation) {
    return renormalised(quickTurn(rotation) * orientation);
}

} // namespace polhode
