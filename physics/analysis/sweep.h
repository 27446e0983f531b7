#pragma once

#include "physics/analysis/jobs.h"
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

enum class Statistic { Final, Min, Max, Mean, TimeBelow };

/// "time-below"
std::string_view keyOf(Statistic statistic);
/// Throws `InputError`.
Statistic statisticNamed(std::string_view key);

/// A statistic of one channel over every tick of a run. For `TimeBelow` with a threshold of 0 or
/// more, a speed or spin that starts negative is negated, so the result is the time at which it has
/// slowed to the threshold in either direction.
struct Measure {
    Statistic statistic = Statistic::Final;
    Channel channel;
    double threshold = 0; ///< for `TimeBelow`: the first time that the channel is below this
};

struct SweepPlan {
    std::vector<SweepAxis> axes; ///< the last changes fastest
    std::vector<Measure> measures;
    double duration = 10;
};

struct SweepRow {
    std::size_t index = 0;
    std::vector<double> values;   ///< one for each axis
    std::vector<double> measures; ///< NaN for a threshold that was never passed
};

/// Throws `InputError` if there are too many runs.
std::size_t runCountOf(const SweepPlan& plan);

/// Throws `InputError` if those values make no valid scene.
Scene sceneOfRun(const Scene& scene, const SweepPlan& plan, std::size_t index);

/// As `--measure` takes it: "time-below=30:top.spin".
std::string nameOf(const Scene& scene, const Measure& measure);
Dimension dimensionOf(const Scene& scene, const Measure& measure);

/// Throws `InputError` for the faults that show without running anything.
void checkSweep(const Scene& scene, const SweepPlan& plan);

/// Calls `done` for each of these runs, in order. Throws `InputError` and `DivergenceError`.
void runSweep(const Scene& scene, const SweepPlan& plan, std::span<const std::size_t> indices,
              const JobOptions& options, const std::function<void(const SweepRow&)>& done);

} // namespace polhode
