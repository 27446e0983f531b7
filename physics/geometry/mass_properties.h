#pragma once

#include "physics/geometry/polytope.h"
#include "physics/geometry/profile.h"

#include <array>
#include <span>

namespace polhode {

struct MassProperties {
    double mass = 0;
    Vec3 center = Vec3::Zero();
    Mat3 inertia = Mat3::Zero(); ///< about `center`

    /// The same shape with its density multiplied.
    MassProperties scaled(double factor) const { return {mass * factor, center, inertia * factor}; }
    MassProperties placed(const Pose& pose) const;
    MassProperties operator+(const MassProperties& other) const;
};

// These are all at a density of 1 kg/m^3, so that `mass` is the volume.

/// Sums over the triangles of a closed surface that runs counter-clockwise, seen from outside.
class MassIntegral {
public:
    /// Rounding is least if the apex is near the solid.
    explicit MassIntegral(Vec3 apex) : apex_(std::move(apex)) {}

    void add(const Vec3& a, const Vec3& b, const Vec3& c, double weight);
    MassProperties result() const;

private:
    Vec3 apex_;
    double volume_ = 0;
    Vec3 moment_ = Vec3::Zero();
    Mat3 squares_ = Mat3::Zero();
};

/// Of a solid whose principal axes are x, y and z, from the mean of x^2, y^2 and z^2 over it.
MassProperties centredSolid(double volume, const Vec3& meanSquares);
MassProperties ellipsoidSolid(const Vec3& radii);

MassProperties unitMassProperties(const Profile& profile);
MassProperties unitMassProperties(const Polytope& polytope);
/// Of the solid within a closed surface that runs counter-clockwise, seen from outside.
MassProperties unitMassProperties(std::span<const Vec3> vertices,
                                  std::span<const std::array<int, 3>> triangles);

} // namespace polhode
