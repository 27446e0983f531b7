#pragma once

#include "physics/core/dimension.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace polhode {

/// Powers of kg, m, s, rad and C. Angle counts as a base, so that 50 Hz is never taken for 50
/// rad/s.
using BasePowers = std::array<int, 5>;
inline constexpr std::size_t angleBase = 3;

/// What a unit's symbol stands for, whether or not that is a `Dimension`.
struct UnitSize {
    BasePowers powers{};
    int powerOfTen = 0; ///< its size in SI units is `factor` times ten to this power
    double factor = 1;

    /// A power of ten moves the decimal point, so that 34.7 g is the very double 0.0347 kg.
    double toSi(double value) const;
};

/// A unit for showing and typing values of one dimension.
struct Unit {
    std::string symbol;
    Dimension dimension = Dimension::None;
    int powerOfTen = 0; ///< as in `UnitSize`
    double factor = 1;

    double toSi(double value) const { return UnitSize{{}, powerOfTen, factor}.toSi(value); }
    double fromSi(double value) const;
    bool operator==(const Unit&) const = default;
};

Unit siUnit(Dimension dimension);
BasePowers powersOf(Dimension dimension);
/// The first named dimension with these powers, or else one that stands for just them.
Dimension dimensionOf(const BasePowers& powers);
/// "N m" is a torque, and "mJ" an energy. Throws `InputError` if it is no unit.
Dimension dimensionOfUnit(std::string_view symbol);

/// Reads "rpm", "g cm^2", "km/h" or "metres per second".
std::optional<UnitSize> sizeOfUnit(std::string_view symbol);

/// The same. Throws `InputError` if that is not a unit of `dimension`.
Unit parseUnit(std::string_view symbol, Dimension dimension);

/// Whether this is a unit of any dimension.
bool isUnit(std::string_view symbol);

/// The longest unit that `text` starts with, which ends where a word does. May be empty.
std::string_view leadingUnit(std::string_view text);

} // namespace polhode
