#pragma once

#include "physics/analysis/fit.h"
#include "physics/analysis/jobs.h"
#include "physics/scene/scene.h"

namespace polhode {

/// A number of the scene that is to be found. It starts from the scene's own value.
struct Unknown {
    std::string path;       ///< "wheel.rigidbody.spin_drag"
    double low = -infinity; ///< the property's own range holds too
    double high = infinity;
};

struct CalibrationPlan {
    Channel channel;
    Series data; ///< in order of time, which is the run's own
    std::vector<Unknown> unknowns;
    Glitches glitches = Glitches::SetAside;
};

struct Estimate {
    std::string path;
    double value = 0;
    double error = 0; ///< standard; infinite if the data does not fix it
    bool atBound = false;
};

/// The best found so far, or in the end.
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

/// Least squares over real runs. `report` is called after each round, from the calling thread.
/// After a stop it returns the best so far. Throws `InputError`.
Calibration calibrate(const Scene& scene, const CalibrationPlan& plan, const JobOptions& options,
                      const std::function<void(const Calibration&)>& report = {});

} // namespace polhode
