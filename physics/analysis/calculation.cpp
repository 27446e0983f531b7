#include "physics/analysis/calculation.h"

#include "physics/core/error.h"
#include "physics/core/text.h"
#include "physics/core/units.h"
#include "physics/scene/formula/formulas.h"

#include <cmath>

namespace polhode {

Calculation Calculation::from(std::string_view text) {
    // A quoted name, or a comparison, may hold an equals sign of its own.
    const std::size_t equals = text.find_first_of("='<>!");
    const bool isNamed = equals != std::string_view::npos && text[equals] == '=' &&
                         !text.substr(equals).starts_with("==");
    const std::string formula(trimmed(text.substr(isNamed ? equals + 1 : 0)));
    const std::string name(isNamed ? trimmed(text.substr(0, equals)) : "");
    return {name.empty() ? formula : name, formula};
}

// var f = g' C g, with the gradient g from central differences.
FitResult resultOf(const Calculation& calculation, const Fit& fit, Dimension across,
                   Dimension values) {
    constexpr double stepInErrors = 1e-3;
    /// An exact fit has errors that a step of their size would lose in rounding.
    constexpr double leastRelativeStep = 1e-7;

    std::vector<NamedValue> given;
    for (const FitParameter& parameter : fit.parameters) {
        BasePowers powers{};
        for (std::size_t base = 0; base < powers.size(); ++base) {
            powers[base] = parameter.valuePower * powersOf(values)[base] +
                           parameter.timePower * powersOf(across)[base];
        }
        given.push_back({parameter.name, parameter.value, dimensionOf(powers)});
    }
    const NamedValue result = evaluateFormula(calculation.formula, given);
    if (!std::isfinite(result.value)) {
        throw InputError("", "its value is not a finite number");
    }

    Eigen::VectorXd gradient = Eigen::VectorXd::Zero(std::ssize(given));
    bool isFixed = true;
    for (std::size_t i = 0; i < given.size(); ++i) {
        const FitParameter& parameter = fit.parameters[i];
        const double step = std::isfinite(parameter.error)
                                ? std::max(stepInErrors * parameter.error,
                                           leastRelativeStep * std::abs(parameter.value))
                                : 1;
        const auto valueAt = [&](double offset) {
            std::vector<NamedValue> nudged = given;
            nudged[i].value += offset;
            return evaluateFormula(calculation.formula, nudged).value;
        };
        const double slope = step > 0 ? (valueAt(step) - valueAt(-step)) / (2 * step) : 0;
        isFixed = isFixed && (slope == 0 || std::isfinite(parameter.error));
        gradient[static_cast<Eigen::Index>(i)] = slope;
    }
    const double variance = gradient.dot(fit.covariance.lazyProduct(gradient));
    return {calculation.name, result.value,
            isFixed && std::isfinite(variance) ? std::sqrt(std::max(variance, 0.0)) : infinity,
            result.dimension};
}

} // namespace polhode
