#pragma once

#include "physics/analysis/jobs.h"
#include "physics/analysis/least_squares.h"
#include "physics/analysis/scene_number.h"

namespace polhode {

/// Runs of a scene with some of its numbers changed, each of which gives one channel's curve.
class TrialRuns {
public:
    /// Thrown once a stop has been asked for.
    struct Stopped : std::exception {};

    TrialRuns(const Scene& scene, std::vector<SceneNumber> numbers, Channel channel,
              JobOptions options);

    const std::vector<SceneNumber>& numbers() const { return numbers_; }
    int count() const { return count_; }

    /// Throws `InputError`.
    Scene sceneAt(const LeastSquares::Point& point) const;

    /// At these times, which are in order. Throws `InputError` and `DivergenceError`.
    LeastSquares::Curve curveAt(const LeastSquares::Point& point, std::span<const double> times);

    /// In parallel. The curve of a scene that is not valid, or that diverges, is empty.
    std::vector<LeastSquares::Curve> curvesAt(const std::vector<LeastSquares::Point>& points,
                                              std::span<const double> times);

private:
    LeastSquares::Curve run(const LeastSquares::Point& point, std::span<const double> times,
                            const std::stop_token& stop) const;
    void throwIfStopped() const;

    const Scene* scene_;
    std::vector<SceneNumber> numbers_;
    Channel channel_;
    JobOptions options_;
    int count_ = 0;
};

} // namespace polhode
