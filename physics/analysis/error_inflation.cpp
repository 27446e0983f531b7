#include "physics/analysis/error_inflation.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

namespace polhode {

namespace {

/// Neighbouring residuals count as independent if they correlate less than this, and less than
/// `chanceDeviations` times what chance gives.
constexpr double leastResidualCorrelation = 0.3;
constexpr double chanceDeviations = 3;

} // namespace

/// The variance of a mean grows by 1 + 2 (the sum of the correlations at all lags). The sum ends at
/// the first that is not positive, and takes longer lags in strides.
double errorInflation(std::span<const double> values, std::span<const double> curve,
                      std::span<const std::size_t> ignored) {
    std::vector<double> residuals(curve.size());
    std::ranges::transform(curve, values, residuals.begin(), std::minus());
    for (const std::size_t i : ignored) {
        residuals[i] = 0;
    }
    const auto productAt = [&](std::ptrdiff_t lag) {
        return std::inner_product(residuals.begin() + lag, residuals.end(), residuals.begin(), 0.0);
    };
    const double power = productAt(0);
    const double chance = chanceDeviations / std::sqrt(std::ssize(residuals));
    if (residuals.size() < 2 ||
        productAt(1) <= std::max(leastResidualCorrelation, chance) * power) {
        return 1;
    }
    double sum = 1;
    for (std::ptrdiff_t lag = 1, stride = 1; lag < std::ssize(residuals); lag += stride) {
        const double correlation = productAt(lag) / power;
        if (correlation <= 0) {
            break;
        }
        stride = 1 + lag / 8;
        sum += 2 * correlation * static_cast<double>(stride);
    }
    return std::sqrt(sum);
}

} // namespace polhode
