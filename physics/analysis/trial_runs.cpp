#include "physics/analysis/trial_runs.h"

#include "physics/core/error.h"
#include "physics/run/channels.h"
#include "physics/run/simulation/simulation.h"

#include <algorithm>

namespace polhode {
namespace {

/// Returns a partial curve if a stop is requested.
LeastSquares::Curve sampleChannels(Simulation& simulation, std::span<const Channel> channels,
                                   std::span<const double> times, const std::stop_token& stop) {
    LeastSquares::Curve curve;
    curve.reserve(times.size() * channels.size());
    for (const double time : times) {
        while (static_cast<double>(simulation.tick() + 1) <= time * Simulation::ticksPerSecond &&
               !stop.stop_requested()) {
            simulation.step();
        }
        if (stop.stop_requested()) {
            break;
        }
        const Frame frame = simulation.sample(time);
        for (const Channel& channel : channels) {
            curve.push_back(readChannel(frame, channel));
        }
    }
    return curve;
}

/// For data that is denser than the ticks. Interpolates linearly, since a sample between ticks
/// costs an extra step and adds little accuracy.
LeastSquares::Curve interpolateChannels(Simulation& simulation, std::span<const Channel> channels,
                                        std::span<const double> times,
                                        const std::stop_token& stop) {
    const double first = std::floor(times.front() * Simulation::ticksPerSecond);
    const auto placeOf = [&](double time) { return time * Simulation::ticksPerSecond - first; };
    std::vector<double> ticks(static_cast<std::size_t>(placeOf(times.back())) + 2);
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        ticks[i] = (first + static_cast<double>(i)) / Simulation::ticksPerSecond;
    }
    const LeastSquares::Curve atTicks = sampleChannels(simulation, channels, ticks, stop);
    if (atTicks.size() < ticks.size() * channels.size()) {
        return {};
    }
    LeastSquares::Curve curve;
    curve.reserve(times.size() * channels.size());
    for (const double time : times) {
        const double place = placeOf(time);
        const std::size_t row = static_cast<std::size_t>(place) * channels.size();
        for (std::size_t i = row; i < row + channels.size(); ++i) {
            curve.push_back(
                std::lerp(atTicks[i], atTicks[i + channels.size()], place - std::floor(place)));
        }
    }
    return curve;
}

} // namespace

TrialRuns::TrialRuns(const Scene& scene, std::vector<SceneNumber> numbers,
                     std::vector<Channel> channels, JobOptions options)
    : scene_(&scene), numbers_(std::move(numbers)), channels_(std::move(channels)),
      options_(std::move(options)) {}

Scene TrialRuns::sceneAt(const LeastSquares::Point& point) const {
    return withNumbers(*scene_, numbers_, std::span(point).first(numbers_.size()));
}

LeastSquares::Curve TrialRuns::run(const LeastSquares::Point& point, std::span<const double> times,
                                   const std::stop_token& stop) const {
    Simulation simulation(sceneAt(point));
    simulation.omitForces();
    const double offset = delay_ + (point.size() > numbers_.size() ? point.back() : 0);
    std::vector<double> shifted(times.size());
    std::ranges::transform(times, shifted.begin(),
                           [&](double time) { return std::max(time + offset, 0.0); });
    const double ticks = (times.back() - times.front()) * Simulation::ticksPerSecond;
    return static_cast<double>(times.size()) > ticks + 2
               ? interpolateChannels(simulation, channels_, shifted, stop)
               : sampleChannels(simulation, channels_, shifted, stop);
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
