#include "physics/geometry/mass_properties.h"

#include "physics/core/overloaded.h"

namespace polhode {
namespace {

/// The parallel-axis term for a unit mass at `offset`.
Mat3 pointInertia(const Vec3& offset) {
    return offset.squaredNorm() * Mat3::Identity() - offset * offset.transpose();
}

/// From the volume and the mean of x^2, y^2 and z^2 over it.
MassProperties centredSolid(double volume, const Vec3& meanSquares) {
    const Vec3 moments = volume * (Vec3::Constant(meanSquares.sum()) - meanSquares);
    return {volume, Vec3::Zero(), moments.asDiagonal()};
}

MassProperties ellipsoidSolid(const Vec3& radii) {
    return centredSolid(4 * pi / 3 * radii.prod(), radii.cwiseAbs2() / 5);
}

MassProperties cylinderSolid(double radius, double height) {
    const double r2 = square(radius);
    return centredSolid(pi * r2 * height, {r2 / 4, r2 / 4, square(height) / 12});
}

} // namespace

MassProperties MassProperties::placed(const Pose& pose) const {
    const Mat3 turn = pose.orientation.toRotationMatrix();
    return {mass, pose.toWorld(center), turn * inertia * turn.transpose()};
}

MassProperties MassProperties::operator+(const MassProperties& other) const {
    const double total = mass + other.mass;
    if (total == 0) {
        return {};
    }
    const Vec3 shared = (mass * center + other.mass * other.center) / total;
    return {total, shared,
            inertia + mass * pointInertia(center - shared) + other.inertia +
                other.mass * pointInertia(other.center - shared)};
}

MassProperties unitMassProperties(const Shape& shape) {
    return std::visit(
        Overloaded{
            [](const Sphere& s) { return ellipsoidSolid(Vec3::Constant(s.radius)); },
            [](const Ellipsoid& s) { return ellipsoidSolid(s.radii); },
            [](const Box& s) { return centredSolid(s.size.prod(), s.size.cwiseAbs2() / 12); },
            [](const Cylinder& s) { return cylinderSolid(s.radius, s.height); },
            [](const auto&) { return MassProperties{}; },
        },
        shape);
}

} // namespace polhode
