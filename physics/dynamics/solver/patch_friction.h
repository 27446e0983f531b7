#pragma once

namespace polhode {

/// Semi-axes of a friction ellipsoid: the force in units of mu N, the torque in units of mu N a.
struct FrictionAxes {
    double sliding = 1;
    double drilling = 2.0 / 3;
};

/// A uniformly pressed disc of radius a shares its friction between sliding at `speed` and
/// spinning with `rimSpeed` = a w. This is the ellipsoid that is tangent to the exact law there.
FrictionAxes patchFriction(double speed, double rimSpeed);

} // namespace polhode
