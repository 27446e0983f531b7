#pragma once

#include <string_view>

namespace polhode {

/// What a number measures. Every stored value is in SI units, with angles in radians.
enum class Dimension {
    None,
    Time,
    Length,
    Mass,
    Angle,
    Density,
    Speed,
    Acceleration,
    AngularSpeed,
    Rate,
    Force,
    Torque,
    Energy,
    Momentum,
    AngularMomentum,
    Inertia,
    Stiffness,
    Pressure,
    LinearDamping,
    AngularDamping,
    RollingDamping,
};

/// As in a CSV header: "rad/s". Empty for a pure number.
std::string_view siSymbol(Dimension dimension);
/// The reverse. Throws `InputError`.
Dimension dimensionOfSymbol(std::string_view symbol);

} // namespace polhode
