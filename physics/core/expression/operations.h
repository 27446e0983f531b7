#pragma once

#include "physics/core/units.h"

#include <span>
#include <vector>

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

/// How the dimension of a result follows from those of the operands.
enum class UnitRule {
    Same, ///< they share one, which it has too
    Product,
    Quotient,
    Power,
    Root,
    Compare,      ///< they share one, and it has none
    AngleOfRatio, ///< they share one, and it is an angle
    Choice,       ///< it has the one that all but the first share
    OfAngle,      ///< a plain number, of an angle
    ToAngle,      ///< an angle, of a plain number
    Plain,        ///< a plain number, of a plain number
    Any,          ///< a plain number, of anything
};

/// An operator or a function.
struct Operation {
    std::string_view name;
    std::size_t leastOperands;
    std::size_t mostOperands;
    UnitRule rule;
    double (*compute)(std::span<const double>);
    /// Its result is a whole number, which jumps as its operands change smoothly.
    bool jumps = false;

    /// Throws `InputError` for dimensions that do not fit.
    Amount apply(std::span<const Amount> operands) const;
};

/// The names of those that are written as functions.
std::vector<std::string_view> functionNames();

/// Null if there is none of this name.
const Operation* findOperation(std::string_view name);

} // namespace polhode
