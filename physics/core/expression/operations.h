#pragma once

#include "physics/core/units.h"

#include <span>

namespace polhode {

/// A value with its dimension.
struct Amount {
    double value = 0; ///< in SI units, unless it is a bare number
    /// Absent for a bare number, which takes whichever dimension fits.
    std::optional<BasePowers> powers;
    std::string unit; ///< the one that it was written in, if any

    bool operator==(const Amount& other) const {
        return value == other.value && powers == other.powers;
    }
};

/// An operator or a function. `apply` throws `InputError` for dimensions that do not fit.
struct Operation {
    std::string_view name;
    std::size_t leastOperands;
    std::size_t mostOperands;
    Amount (*apply)(std::span<const Amount>);
};

/// Null if there is none of this name.
const Operation* findOperation(std::string_view name);

} // namespace polhode
