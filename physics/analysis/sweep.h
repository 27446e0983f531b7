#pragma once

#include "physics/analysis/bout.h"
#include "physics/analysis/calculation.h"
#include "physics/analysis/jobs.h"
#include "physics/analysis/measure.h"
#include "physics/core/dimension.h"
#include "physics/scene/scene.h"
#include "physics/scene/things.h"

#include <span>
#include <string>
#include <vector>

namespace polhode {

/// Evenly spaced values of one number of the scene, ends included.
struct SweepAxis {
    std::string path; ///< "top.driver.material.friction"
    double from = 0;
    double to = 0;
    int count = 1;
};

struct SweepPlan {
    std::vector<SweepAxis> axes; ///< the last changes fastest
    std::vector<Measure> measures;
    double duration = 10;
    double from = 0; ///< the measures leave out what comes before this time
    std::vector<Calculation> columns;
    int bouts = usualBouts; ///< behind each win rate; every run plays the same ones
};

struct SweepRow {
    std::size_t index = 0;
    std::vector<double> values; ///< one for each axis
    /// NaN where there was nothing to measure. A win rate is followed by the ends of its interval.
    std::vector<double> measures;
};

/// How many `measures` a row has.
std::size_t measuredCountOf(const SweepPlan& plan);

/// Throws `InputError` if there are too many runs.
std::size_t runCountOf(const SweepPlan& plan);

/// Throws `InputError` if those values make no valid scene.
Scene sceneOfRun(const Scene& scene, const SweepPlan& plan, std::size_t index);

/// Throws `InputError` for the faults that show without running anything.
void checkSweep(const Scene& scene, const SweepPlan& plan);

/// Calls `done` for each of these runs, in order. Throws `InputError` and `DivergenceError`.
void runSweep(const Scene& scene, const SweepPlan& plan, std::span<const std::size_t> indices,
              const JobOptions& options, const std::function<void(const SweepRow&)>& done);

} // namespace polhode
