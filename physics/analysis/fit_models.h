#pragma once

#include "physics/analysis/fit.h"
#include "physics/analysis/least_squares.h"

namespace polhode {

/// Where a search for a model's parameters may begin.
struct FitStart {
    LeastSquares::Point point;
    std::vector<LeastSquares::Variable> variables;
};

/// A row of the table of models. Its times run from the first point, a polynomial's too.
struct FitForm {
    std::string_view key;
    std::vector<FitParameter> parameters;
    bool isPolynomial = false; ///< with the highest power first
    LeastSquares::Curve (*curve)(const LeastSquares::Point& point, std::span<const double> times);
    /// `sample` is a part of `data`, small enough to try things on.
    std::vector<FitStart> (*starts)(const Series& data, const Series& sample);
};

const FitForm& formOf(FitModel model);

} // namespace polhode
