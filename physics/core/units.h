#pragma once

#include "physics/core/dimension.h"

#include <optional>
#include <string>
#include <string_view>

namespace polhode {

/// A unit for showing and typing values of one dimension.
struct Unit {
    std::string symbol;
    Dimension dimension = Dimension::None;
    int powerOfTen = 0; ///< its size in SI units is `factor` times ten to this power
    double factor = 1;

    /// A power of ten moves the decimal point, so that 34.7 g is the very double 0.0347 kg.
    double toSi(double value) const;
    double fromSi(double value) const;
    bool operator==(const Unit&) const = default;
};

Unit siUnit(Dimension dimension);

/// Reads "rpm", "g cm^2" or "km/h". Throws `InputError` if that is not a unit of `dimension`.
Unit parseUnit(std::string_view symbol, Dimension dimension);

/// Whether this is a unit of any dimension.
bool isUnit(std::string_view symbol);

} // namespace polhode
