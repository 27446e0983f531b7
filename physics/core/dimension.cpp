#include "physics/core/dimension.h"

#include "physics/core/error.h"

namespace polhode {

std::string_view siSymbol(Dimension dimension) {
    using enum Dimension;
    // clang-format off
    switch (dimension) {
    case None: return "";
    case Time: return "s";
    case Length: return "m";
    case Mass: return "kg";
    case Angle: return "rad";
    case Density: return "kg/m^3";
    case Speed: return "m/s";
    case Acceleration: return "m/s^2";
    case AngularSpeed: return "rad/s";
    case Rate: return "1/s";
    case Force: return "N";
    case Torque: return "N m";
    case Energy: return "J";
    case Momentum: return "kg m/s";
    case AngularMomentum: return "kg m^2/s";
    case Inertia: return "kg m^2";
    case Stiffness: return "N/m";
    case Pressure: return "Pa";
    case LinearDamping: return "N s/m";
    case AngularDamping: return "N m s";
    case RollingDamping: return "m s";
    }
    // clang-format on
    return "";
}

Dimension dimensionOfSymbol(std::string_view symbol) {
    for (int i = 0; i <= static_cast<int>(Dimension::RollingDamping); ++i) {
        if (siSymbol(static_cast<Dimension>(i)) == symbol) {
            return static_cast<Dimension>(i);
        }
    }
    throw InputError("", "unknown unit \"" + std::string(symbol) + '"');
}

} // namespace polhode
