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

/// Of a solid whose principal axes are x, y and z, from the mean of x^2, y^2 and z^2 over it.
MassProperties centredSolid(double volume, const Vec3& meanSquares);
MassProperties ellipsoidSolid(const Vec3& radii);

MassProperties unitMassProperties(const Profile& profile);
MassProperties unitMassProperties(const Polytope& polytope);
/// Of the solid within a closed surface that runs counter-clockwise, seen from outside.
MassProperties unitMassProperties(std::span<const Vec3> vertices,
                                  std::span<const std::array<int, 3>> triangles);

} // namespace polhode
