#include "physics/analysis/calibration_warnings.h"

#include "physics/core/quantity.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode {
namespace {

/// Two unknowns cannot be told apart if their correlation exceeds `fullCorrelation`, or exceeds
/// `strongCorrelation` while both errors are above half their values.
constexpr double fullCorrelation = 0.99999;
constexpr double strongCorrelation = 0.9;

/// Warns of highly correlated pairs, and returns which variables the warnings name.
std::vector<bool> warnOfConfusion(const CalibrationEvidence& evidence,
                                  std::vector<std::string>& warnings) {
    const Eigen::MatrixXd& correlation = evidence.uncertainty.correlation;
    const auto isInDoubt = [](const Estimate& e) { return e.error > std::abs(e.value) / 2; };
    std::vector<bool> named(evidence.variables.size());
    for (Eigen::Index i = 0; i < correlation.rows(); ++i) {
        for (Eigen::Index j = i + 1; j < correlation.rows(); ++j) {
            const Estimate& first = evidence.variables[i].estimate;
            const Estimate& second = evidence.variables[j].estimate;
            const bool inDoubt = isInDoubt(first) && isInDoubt(second);
            if (std::abs(correlation(i, j)) > (inDoubt ? strongCorrelation : fullCorrelation)) {
                warnings.push_back(fmt::format(
                    "The data cannot tell {} from {}: a change in one makes up for the other. "
                    "Vary only one of them.",
                    first.path, second.path));
                named[i] = named[j] = true;
            }
        }
    }
    return named;
}

} // namespace

std::vector<std::string> calibrationWarnings(const CalibrationEvidence& evidence, bool converged) {
    std::vector<std::string> warnings;
    const std::vector<bool> confused = warnOfConfusion(evidence, warnings);
    for (std::size_t i = 0; i < evidence.variables.size(); ++i) {
        const CalibrationEvidence::Variable& variable = evidence.variables[i];
        const auto& [path, value, error, atBound] = variable.estimate;
        if (!evidence.uncertainty.hasEffect[i]) {
            warnings.push_back(fmt::format("The data does not fix {}: it has no effect on {}.",
                                           path, evidence.channels));
        } else if (!confused[i] && error > std::max(std::abs(value), variable.scale)) {
            warnings.push_back(
                fmt::format("The data does not fix {}: its error is larger than its value.", path));
        } else if (atBound) {
            warnings.push_back(fmt::format("{} ended at its limit of {}.", path,
                                           formatQuantity(value, variable.dimension)));
        }
    }
    if (!converged) {
        warnings.emplace_back(
            "The search was still improving when it ended. Calibrate the tuned scene again.");
    } else if (evidence.isPoor) {
        warnings.push_back(fmt::format(
            "{} still misses the data by far more than its noise, so the errors are too small. "
            "Vary other properties, or start nearer.",
            evidence.channels));
    }
    return warnings;
}

} // namespace polhode
