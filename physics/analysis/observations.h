#pragma once

#include "physics/analysis/calibration_plan.h"
#include "physics/analysis/least_squares.h"

namespace polhode {

/// The data of a calibration's targets, end to end, as least squares takes it. Values of one
/// dimension count alike. Those of another are scaled to span the same range as the first's.
class Observations {
public:
    Observations(const Scene& scene, const CalibrationPlan& plan);

    /// With only the first 1/2^n of each target's points.
    Observations halved(int times) const;

    /// Every time at which something was measured, in order.
    const std::vector<double>& times() const { return times_; }
    const std::vector<double>& values() const { return values_; }
    /// The indices of the values that stand far from their neighbours, if glitches are set aside.
    const std::vector<std::size_t>& spikes() const { return spikes_; }
    /// Of the values, without those.
    double range() const { return range_; }

    /// What a run gives for each value. `table` has a row for each time, and a column for each
    /// target. An empty one gives an empty curve.
    LeastSquares::Curve curveFrom(const std::vector<double>& table) const;
    /// Takes such a curve back to each target's own unit.
    std::vector<double> unscaled(LeastSquares::Curve curve) const;

private:
    struct Part {
        const Series* data;
        std::size_t count;
        std::vector<std::size_t> spikes;
        double weight = 1;
    };

    void join();

    std::vector<Part> parts_;
    double range_ = 1;
    std::vector<double> times_;
    std::vector<double> values_;
    std::vector<std::size_t> spikes_;
    std::vector<std::size_t> cells_; ///< where each value is in a table
};

} // namespace polhode
