#pragma once

#include "physics/analysis/jobs.h"
#include "physics/analysis/least_squares.h"
#include "physics/analysis/scene_number.h"

namespace polhode {

/// Runs of a scene with some of its numbers changed. Each gives a table, with a row for each time
/// and a column for each channel. A point has a value for each number, and then may have one more,
/// which is added to the times.
class TrialRuns {
public:
    /// Thrown once a stop has been asked for.
    struct Stopped : std::exception {};

    TrialRuns(const Scene& scene, std::vector<SceneNumber> numbers, std::vector<Channel> channels,
              JobOptions options);

    const std::vector<SceneNumber>& numbers() const { return numbers_; }
    int count() const { return count_; }
    /// Adds this to the times of every later run.
    void delayBy(double seconds) { delay_ = seconds; }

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
    std::vector<Channel> channels_;
    JobOptions options_;
    double delay_ = 0;
    int count_ = 0;
};

} // namespace polhode
