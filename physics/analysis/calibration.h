#pragma once

#include "physics/analysis/fit.h"
#include "physics/analysis/jobs.h"
#include "physics/scene/scene.h"

namespace polhode {

/// A scene parameter to be fitted. The search starts from its value in the scene.
struct Unknown {
    std::string path;       ///< "wheel.rigidbody.spin_drag"
    double low = -infinity; ///< the property's own range holds too
    double high = infinity;
};

struct CalibrationPlan {
    Channel channel;
    Series data; ///< in order of time, counted from the start of the run
    std::vector<Unknown> unknowns;
    Glitches glitches = Glitches::SetAside;
};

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
    std::vector<double> curve;       ///< the tuned channel, at the data's times
    std::vector<std::size_t> outliers;
    double rms = 0;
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
