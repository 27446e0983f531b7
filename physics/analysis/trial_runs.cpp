#include "physics/analysis/trial_runs.h"

#include "physics/core/error.h"
#include "physics/run/channels.h"
#include "physics/run/simulation/simulation.h"

#include <algorithm>

namespace polhode {
namespace {

/// Returns a partial curve if a stop is requested.
LeastSquares::Curve sampleChannel(Simulation& simulation, const Channel& channel,
                                  std::span<const double> times, const std::stop_token& stop) {
    LeastSquares::Curve curve;
    curve.reserve(times.size());
    for (const double time : times) {
        while (static_cast<double>(simulation.tick() + 1) <= time * Simulation::ticksPerSecond &&
               !stop.stop_requested()) {
            simulation.step();
        }
        if (stop.stop_requested()) {
            break;
        }
        curve.push_back(readChannel(simulation.sample(time), channel));
    }
    return curve;
}

/// For data that is denser than the ticks. Interpolates linearly, since a sample between ticks
/// costs an extra step and adds little accuracy.
LeastSquares::Curve interpolateChannel(Simulation& simulation, const Channel& channel,
                                       std::span<const double> times, const std::stop_token& stop) {
    const double first = std::floor(times.front() * Simulation::ticksPerSecond);
    const auto placeOf = [&](double time) { return time * Simulation::ticksPerSecond - first; };
    std::vector<double> ticks(static_cast<std::size_t>(placeOf(times.back())) + 2);
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        ticks[i] = (first + static_cast<double>(i)) / Simulation::ticksPerSecond;
    }
    const LeastSquares::Curve atTicks = sampleChannel(simulation, channel, ticks, stop);
    if (atTicks.size() < ticks.size()) {
        return {};
    }
    LeastSquares::Curve curve(times.size());
    std::ranges::transform(times, curve.begin(), [&](double time) {
        const double place = placeOf(time);
        const auto before = static_cast<std::size_t>(place);
        return std::lerp(atTicks[before], atTicks[before + 1], place - std::floor(place));
    });
    return curve;
}

} // namespace

TrialRuns::TrialRuns(const Scene& scene, std::vector<SceneNumber> numbers, Channel channel,
                     JobOptions options)
    : scene_(&scene), numbers_(std::move(numbers)), channel_(std::move(channel)),
      options_(std::move(options)) {}

Scene TrialRuns::sceneAt(const LeastSquares::Point& point) const {
    return withNumbers(*scene_, numbers_, point);
}

LeastSquares::Curve TrialRuns::run(const LeastSquares::Point& point, std::span<const double> times,
                                   const std::stop_token& stop) const {
    Simulation simulation(sceneAt(point));
    simulation.omitForces();
    const double ticks = (times.back() - times.front()) * Simulation::ticksPerSecond;
    return static_cast<double>(times.size()) > ticks + 2
               ? interpolateChannel(simulation, channel_, times, stop)
               : sampleChannel(simulation, channel_, times, stop);
}

void TrialRuns::throwIfStopped() const {
    if (options_.stop.stop_requested()) {
        throw Stopped();
    }
}

LeastSquares::Curve TrialRuns::curveAt(const LeastSquares::Point& point,
                                       std::span<const double> times) {
    LeastSquares::Curve curve = run(point, times, options_.stop);
    throwIfStopped();
    ++count_;
    return curve;
}

std::vector<LeastSquares::Curve> TrialRuns::curvesAt(const std::vector<LeastSquares::Point>& points,
                                                     std::span<const double> times) {
    std::vector<LeastSquares::Curve> curves(points.size());
    const auto work = [&](std::size_t i, const std::stop_token& stop) {
        try {
            curves[i] = run(points[i], times, stop);
        } catch (const InputError&) {
            curves[i].clear();
        } catch (const DivergenceError&) {
            curves[i].clear();
        }
    };
    runJobs(points.size(), options_, work, [this](std::size_t) { ++count_; });
    throwIfStopped();
    return curves;
}

} // namespace polhode
