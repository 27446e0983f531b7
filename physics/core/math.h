#pragma once

#include "physics/core/elementary.h"

#include <Eigen/Geometry>

#include <cmath>
#include <complex>
#include <limits>
#include <numbers>

namespace polhode {

using Vec2 = Eigen::Vector2d;
using Vec3 = Eigen::Vector3d;
using Mat3 = Eigen::Matrix3d;
using Quat = Eigen::Quaterniond;
using Bounds = Eigen::AlignedBox3d;

inline constexpr double pi = std::numbers::pi;
inline constexpr double infinity = std::numeric_limits<double>::infinity();

constexpr double square(double x) {
    return x * x;
}

/// The turn by `angle` about a unit `axis`.
inline Quat turnAbout(const Vec3& axis, double angle) {
    const auto [sine, cosine] = math::sinCos(angle / 2);
    return {cosine, sine * axis.x(), sine * axis.y(), sine * axis.z()};
}

/// exp(i angle).
inline std::complex<double> phasor(double angle) {
    const auto [sine, cosine] = math::sinCos(angle);
    return {cosine, sine};
}

/// The anticlockwise turn of a plane.
inline Eigen::Matrix2d planeRotation(double angle) {
    const auto [sine, cosine] = math::sinCos(angle);
    return Eigen::Matrix2d{{cosine, -sine}, {sine, cosine}};
}

/// The turn about a vector by its length.
inline Quat turnBy(const Vec3& rotation) {
    const double angle = rotation.norm();
    return angle > 0 ? turnAbout(rotation / angle, angle) : Quat::Identity();
}

/// The orientation a `share` of the way along the shortest steady turn between two.
inline Quat slerp(const Quat& from, const Quat& to, double share) {
    const Quat turn = from.conjugate() * to;
    const Vec3 axis = turn.w() < 0 ? Vec3(-turn.vec()) : Vec3(turn.vec());
    const double sine = axis.norm();
    const double angle = 2 * math::atan2(sine, std::abs(turn.w()));
    return sine > 0 ? from * turnAbout(axis / sine, share * angle) : from;
}

/// The part of `v` at right angles to the unit vector `n`.
inline Vec3 perpendicularPart(const Vec3& v, const Vec3& n) {
    return v - v.dot(n) * n;
}

/// A rigid placement: turn, then move.
struct Pose {
    Vec3 position = Vec3::Zero();
    Quat orientation = Quat::Identity();

    Vec3 toWorld(const Vec3& local) const { return position + orientation * local; }
    Vec3 toLocal(const Vec3& world) const { return orientation.conjugate() * (world - position); }
    Pose operator*(const Pose& inner) const {
        return {toWorld(inner.position), orientation * inner.orientation};
    }
    bool operator==(const Pose&) const = default;
};

} // namespace polhode
