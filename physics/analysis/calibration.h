#pragma once

#include "physics/analysis/calibration_plan.h"
#include "physics/analysis/jobs.h"

namespace polhode {

struct Estimate {
    std::string path;
    double value = 0;
    double error = 0; ///< standard error; infinite if the data does not determine the value
    bool atBound = false;
};

/// The best fit so far, or the final one.
struct Calibration {
    Scene tuned;
    std::vector<Estimate> estimates; ///< one for each unknown
    std::optional<Estimate> offset;  ///< of the data's times, if it is free
    std::vector<double> curve;       ///< the tuned channels at the data's times, end to end
    std::vector<std::size_t> outliers;
    double rms = 0; ///< in the first channel's unit, to whose range other dimensions are scaled
    int runs = 0;
    bool converged = false;
    /// Sentences for the user, such as that the data cannot tell two properties apart.
    std::vector<std::string> warnings;
};

/// Fits the unknowns by least squares, simulating the scene for each evaluation. `report` is called
/// after each iteration, from the calling thread. After a stop it returns the best fit so far.
/// Throws `InputError`.
Calibration calibrate(const Scene& scene, const CalibrationPlan& plan, const JobOptions& options,
                      const std::function<void(const Calibration&)>& report = {});

} // namespace polhode
