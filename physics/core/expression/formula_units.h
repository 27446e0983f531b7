#pragma once

#include "physics/core/expression/operations.h"

#include <array>

namespace polhode {

/// The dimension of a part of a formula. A bare number takes whichever dimension fits, and so does
/// any product with one. Angles are carried along but never compared, so that r*w is a speed.
struct FormulaUnit {
    std::array<double, BasePowers().size()> powers{}; ///< as if bare numbers were plain ones
    bool isFirm = false;                              ///< no bare number is a factor

    static FormulaUnit of(Dimension dimension);

    /// Whether it may stand where this dimension is wanted. A ratio or a sine counts as bare there.
    bool fits(Dimension wanted) const;
    /// A named one if any matches, with or without its angles.
    Dimension dimension() const;
};

/// `exponent` is that of a power, if it is a constant. Throws `InputError` if the operands do not
/// fit.
FormulaUnit unitOfResult(const Operation& operation, std::span<const FormulaUnit> operands,
                         std::optional<double> exponent);

} // namespace polhode
