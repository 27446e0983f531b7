#pragma once

#include "physics/analysis/fit.h"
#include "physics/core/dimension.h"

#include <string>
#include <string_view>

namespace polhode {

/// A formula with a name: a calculated column, or a result of a fit.
struct Calculation {
    std::string name; ///< the formula itself, unless one was given
    std::string formula;

    /// Reads "T2 = period^2", or just "period^2".
    static Calculation from(std::string_view text);
    /// As `from` reads it.
    std::string text() const { return name == formula ? formula : name + " = " + formula; }

    bool operator==(const Calculation&) const = default;
};

struct FitResult {
    std::string name;
    double value = 0;
    double error = 0; ///< standard, to first order; infinite if the data does not fix it
    Dimension dimension = Dimension::None;
};

/// Works out a formula of a fit's parameters, such as "g = 4*pi^2/slope". `across` and `values`
/// are the dimensions of the fitted data. Throws `InputError`.
FitResult resultOf(const Calculation& calculation, const Fit& fit, Dimension across,
                   Dimension values);

} // namespace polhode
