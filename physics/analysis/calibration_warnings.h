#pragma once

#include "physics/analysis/calibration.h"
#include "physics/analysis/least_squares.h"

namespace polhode {

/// What a finished search knows of how far its result can be trusted.
struct CalibrationEvidence {
    struct Variable {
        Estimate estimate;
        double scale = 1; ///< the size of a significant change
        Dimension dimension = Dimension::None;
    };

    std::vector<Variable> variables; ///< the unknowns, and then any free offset
    LeastSquares::Uncertainty uncertainty;
    std::string channels; ///< the names of those that were compared with the data
    bool isPoor = false;  ///< the fit misses the data by far more than its noise
};

/// Sentences that tell the user what is in doubt, and what to do about it.
std::vector<std::string> calibrationWarnings(const CalibrationEvidence& evidence, bool converged);

} // namespace polhode
