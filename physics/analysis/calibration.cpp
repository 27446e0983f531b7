#include "physics/analysis/calibration.h"

#include "physics/analysis/calibration_warnings.h"
#include "physics/analysis/glitches.h"
#include "physics/analysis/observations.h"
#include "physics/analysis/trial_runs.h"
#include "physics/core/elementary.h"
#include "physics/core/error.h"
#include "physics/run/channels.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace polhode {
namespace {

constexpr int mostCalibrationRounds = 40;

/// A starting value below this gives no hint of the unknown's scale. The scale is then found by
/// probing, with values that grow from `firstProbe` by `probeGrowth`.
constexpr double negligibleStartValue = 1e-9;
constexpr double firstProbe = 1e-6;
constexpr double probeGrowth = 100;
constexpr int mostProbes = 6;
/// RMS changes of the curve, as fractions of the data's range: the change that ends the probing,
/// and the change that defines an unknown's scale.
constexpr double noticedChange = 1e-4;
constexpr double changeOfScale = 0.1;

/// A fit is poor if its RMS residual exceeds both this multiple of the noise and this fraction of
/// the data's range.
constexpr double poorFitInNoise = 3;
constexpr double poorFitOfRange = 0.005;
/// The second attempt fits the first 1/2^n of the data, and then doubles that span repeatedly.
constexpr int horizonDoublings = 6;
constexpr std::size_t leastHorizonPointsEach = 4;

/// A free offset starts from the best of this many trials each way, over half the data's span.
constexpr int offsetTrials = 8;
constexpr const char* offsetName = "the time offset";

double rmsBetween(std::span<const double> a, std::span<const double> b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        sum += square(a[i] - b[i]);
    }
    return std::sqrt(sum / static_cast<double>(a.size()));
}

class Calibrator {
public:
    using Report = std::function<void(const Calibration&)>;

    Calibrator(const Scene& scene, const CalibrationPlan& plan, const JobOptions& options,
               const Report& report)
        : plan_(&plan), report_(&report), data_(scene, plan),
          trials_(scene, numbersOfUnknowns(scene, plan), channelsOfTargets(plan), options) {
        for (const SceneNumber& number : trials_.numbers()) {
            const auto& [low, high, excludesLow] = number.range;
            start_.push_back(number.value);
            variables_.push_back(
                {std::min(std::abs(number.value), high - low), low, high, excludesLow});
            best_.estimates.push_back({number.path, number.value, infinity});
        }
        best_.tuned = trials_.sceneAt(start_);
        best_.rms = infinity;
    }

    const Calibration& best() const { return best_; }

    void search() {
        if (plan_->freeOffset) {
            addOffset();
        }
        LeastSquares::Curve first = curveAt(start_);
        if (std::inner_product(first.begin(), first.end(), data_.values().begin(), 0.0) < 0) {
            reverseStart(first);
        }
        best_.tuned = trials_.sceneAt(start_);
        for (std::size_t i = 0; i < best_.estimates.size(); ++i) {
            best_.estimates[i].value = start_[i];
        }
        best_.curve = data_.unscaled(first);
        best_.rms = rmsBetween(first, data_.values());
        if (!std::isfinite(best_.rms)) {
            throw InputError(channelNames(), "has no value to compare");
        }
        for (std::size_t i = 0; i < best_.estimates.size(); ++i) {
            if (std::abs(start_[i]) < negligibleStartValue) {
                probe(i);
            }
        }
        LeastSquares solver = solverFrom(start_);
        best_.converged = converge(solver);
        if (isPoor(solver)) {
            LeastSquares second = solverFrom(startByGrowingHorizon());
            if (const bool converged = converge(second); second.rms() < solver.rms()) {
                solver = std::move(second);
                best_.converged = converged;
            }
        }
        if (plan_->glitches == Glitches::SetAside) {
            settleGlitches(solver, data_.values(), [&] { best_.converged = converge(solver); });
        }
        adopt(solver);
        assess(solver);
        best_.runs = trials_.count();
    }

private:
    std::string channelNames() const {
        std::string names;
        for (const CalibrationTarget& target : plan_->targets) {
            names += (names.empty() ? "" : " or ") + channelName(best_.tuned, target.channel);
        }
        return names;
    }

    Estimate& estimateOf(std::size_t variable) {
        return variable < best_.estimates.size() ? best_.estimates[variable] : *best_.offset;
    }

    LeastSquares::Curve curveAt(const LeastSquares::Point& point) {
        return data_.curveFrom(trials_.curveAt(point, data_.times()));
    }

    std::vector<LeastSquares::Curve> curvesAt(const std::vector<LeastSquares::Point>& points,
                                              const Observations& data) {
        std::vector<LeastSquares::Curve> curves = trials_.curvesAt(points, data.times());
        for (LeastSquares::Curve& curve : curves) {
            curve = data.curveFrom(curve);
        }
        return curves;
    }

    /// A top that turns the other way than the data could not be tuned through rest, where it
    /// falls. So the start takes the one change of sign that helps most, if any does.
    void reverseStart(LeastSquares::Curve& curve) {
        std::vector<LeastSquares::Point> points;
        for (std::size_t i = 0; i < best_.estimates.size(); ++i) {
            if (start_[i] != 0 && -start_[i] > variables_[i].low &&
                -start_[i] < variables_[i].high) {
                points.emplace_back(start_)[i] *= -1;
            }
        }
        std::vector<LeastSquares::Curve> curves = curvesAt(points, data_);
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (!curves[i].empty() &&
                rmsBetween(curves[i], data_.values()) < rmsBetween(curve, data_.values())) {
                start_ = points[i];
                curve = std::move(curves[i]);
            }
        }
    }

    /// The trials lie round the offset that puts the first point at the start of the run.
    void addOffset() {
        const double first = data_.times().front();
        const double span = std::max(data_.times().back() - first, negligibleStartValue);
        std::vector<LeastSquares::Point> points;
        const auto addTrial = [&](double offset) { points.emplace_back(start_).push_back(offset); };
        addTrial(std::abs(first) < span ? 0 : -first);
        for (int i = -offsetTrials; i <= offsetTrials; ++i) {
            addTrial(span * i / (2 * offsetTrials) - first);
        }
        const std::vector<LeastSquares::Curve> curves = curvesAt(points, data_);
        const auto nearest = std::ranges::min_element(curves, {}, [&](const auto& curve) {
            return curve.empty() ? infinity : rmsBetween(curve, data_.values());
        });
        start_ = points[nearest - curves.begin()];
        // The variable is the change from that offset. The step of a finite difference grows with
        // the value, and would be too long for a large offset.
        firstOffset_ = std::exchange(start_.back(), 0);
        trials_.delayBy(firstOffset_);
        variables_.push_back({span / offsetTrials, -2 * span, latestDataStart});
        best_.offset = {offsetName, firstOffset_, infinity};
    }

    /// Finds the scale of an unknown that starts at 0, and moves its start slightly off 0, where a
    /// quadratic effect would have no slope.
    void probe(std::size_t index) {
        LeastSquares::Variable& variable = variables_[index];
        const double room = variable.high >= -variable.low ? variable.high : variable.low;
        variable.scale = std::min(1.0, std::abs(room));
        LeastSquares::Point point = start_;
        const LeastSquares::Curve base = curveAt(point);
        for (int i = 0; i < mostProbes; ++i) {
            const double size = std::min(firstProbe * math::pow(probeGrowth, i), std::abs(room));
            point[index] = std::copysign(size, room);
            const LeastSquares::Curve curve = curvesAt({point}, data_).front();
            if (curve.empty()) {
                return;
            }
            if (const double change = rmsBetween(curve, base) / data_.range();
                change > noticedChange) {
                variable.scale = std::min(size * changeOfScale / change, std::abs(room));
                start_[index] = std::copysign(std::min(size, variable.scale), room);
                return;
            }
        }
    }

    /// `data` must outlive the solver.
    LeastSquares::Problem problemOver(const Observations& data) {
        return {.variables = variables_,
                .targets = data.values(),
                .evaluate =
                    [this, &data](const std::vector<LeastSquares::Point>& points) {
                        return curvesAt(points, data);
                    },
                // Large enough to exceed the numerical noise of contacts and adaptive steps.
                .stepOfScale = 1e-4,
                .stepOfValue = 1e-3,
                .longestMove = 3,
                .boundSnapDistance = 0.02,
                .tolerance = 1e-2,
                .precision = 1e-9,
                .resolution = 3e-4};
    }

    LeastSquares solverFrom(const LeastSquares::Point& start) {
        LeastSquares solver(problemOver(data_), start);
        solver.ignore(data_.spikes());
        return solver;
    }

    bool converge(LeastSquares& solver) {
        for (int round = 0; round < mostCalibrationRounds; ++round) {
            const bool improved = solver.improve();
            if (solver.rms() < best_.rms) {
                adopt(solver);
            }
            reportProgress();
            if (!improved) {
                return true;
            }
        }
        return false;
    }

    /// If an oscillation drifts out of phase, or a top falls too soon, the gradient over the whole
    /// record is misleading. So this fits a growing prefix of the data, and moves only in the
    /// directions that the prefix determines well.
    LeastSquares::Point startByGrowingHorizon() {
        LeastSquares::Point point = start_;
        for (int halvings = horizonDoublings; halvings > 0; --halvings) {
            const Observations early = data_.halved(halvings);
            if (early.values().size() < leastHorizonPointsEach * point.size()) {
                continue;
            }
            LeastSquares::Problem problem = problemOver(early);
            problem.tolerance = 4;
            problem.resolution = 0.03;
            LeastSquares solver(std::move(problem), point);
            solver.ignore(early.spikes());
            for (int round = 0; round < mostCalibrationRounds && solver.improve(); ++round) {
                reportProgress();
            }
            point = solver.point();
        }
        return point;
    }

    bool isPoor(const LeastSquares& solver) const {
        return solver.rms() > poorFitOfRange * data_.range() &&
               solver.rms() > poorFitInNoise * noiseOf(data_.values());
    }

    void adopt(const LeastSquares& solver) {
        best_.tuned = trials_.sceneAt(solver.point());
        best_.curve = data_.unscaled(solver.curve());
        best_.outliers = solver.ignored();
        best_.rms = solver.rms();
        for (std::size_t i = 0; i < variables_.size(); ++i) {
            const double value = solver.point()[i];
            estimateOf(i).value = value + (i < best_.estimates.size() ? 0 : firstOffset_);
            estimateOf(i).atBound = value <= variables_[i].low || value >= variables_[i].high;
        }
    }

    void reportProgress() {
        best_.runs = trials_.count();
        if (*report_) {
            Calibration sofar = best_;
            sofar.converged = false;
            (*report_)(sofar);
        }
    }

    void assess(LeastSquares& solver) {
        const LeastSquares::Uncertainty uncertainty = solver.uncertainty();
        for (std::size_t i = 0; i < variables_.size(); ++i) {
            estimateOf(i).error = uncertainty.errors[i];
        }
        CalibrationEvidence evidence{
            .uncertainty = uncertainty, .channels = channelNames(), .isPoor = isPoor(solver)};
        for (std::size_t i = 0; i < variables_.size(); ++i) {
            const bool isOffset = i == trials_.numbers().size();
            evidence.variables.push_back(
                {estimateOf(i), variables_[i].scale,
                 isOffset ? Dimension::Time : trials_.numbers()[i].dimension});
        }
        best_.warnings = calibrationWarnings(evidence, best_.converged);
    }
    const CalibrationPlan* plan_;
    const Report* report_;
    Observations data_;
    TrialRuns trials_;
    LeastSquares::Point start_;
    std::vector<LeastSquares::Variable> variables_;
    double firstOffset_ = 0;
    Calibration best_;
};

} // namespace

Calibration calibrate(const Scene& scene, const CalibrationPlan& plan, const JobOptions& options,
                      const std::function<void(const Calibration&)>& report) {
    checkCalibrationPlan(scene, plan);
    Calibrator calibrator(scene, plan, options, report);
    try {
        calibrator.search();
        return calibrator.best();
    } catch (const TrialRuns::Stopped&) {
        Calibration sofar = calibrator.best();
        sofar.converged = false;
        return sofar;
    }
}

} // namespace polhode
