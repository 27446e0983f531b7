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
    Power,
    Charge,
    ElectricField,
    MagneticField,
    Gravitation,
    Viscosity,
    TorsionStiffness,
    // Values from here on stand for other products of the base units: see `dimensionOf`.
    FirstUnnamed,
};

/// As in a CSV header: "rad/s". Empty for a pure number.
std::string_view siSymbol(Dimension dimension);

} // namespace polhode
