#include "physics/analysis/calibration.h"

#include "physics/analysis/glitches.h"
#include "physics/analysis/trial_runs.h"
#include "physics/core/error.h"
#include "physics/core/quantity.h"
#include "physics/run/channels.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode {
namespace {

/// Data that starts later than this (s) cannot be timed from the start of the run.
constexpr double latestDataStart = 86'400;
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

/// Two unknowns cannot be told apart if their correlation exceeds `fullCorrelation`, or exceeds
/// `strongCorrelation` while both errors are above half their values.
constexpr double fullCorrelation = 0.99999;
constexpr double strongCorrelation = 0.9;

void requireUsable(const Scene& scene, const CalibrationPlan& plan) {
    if (quantityOf(scene, plan.channel) == nullptr) {
        throw InputError("", "the channel is no longer in the scene");
    }
    if (plan.unknowns.empty()) {
        throw InputError("", "there is no property to vary");
    }
    if (plan.data.size() < plan.unknowns.size()) {
        throw InputError("", fmt::format("the data needs a point for each property, and has {}",
                                         plan.data.size()));
    }
    if (const double start = plan.data.x.front(); start < 0 || start > latestDataStart) {
        throw InputError("", fmt::format("the data starts at {} s, but its times must count from "
                                         "the start of the run",
                                         formatNumber(start)));
    }
}

std::vector<SceneNumber> numbersOfUnknowns(const Scene& scene, const CalibrationPlan& plan) {
    std::vector<SceneNumber> numbers;
    for (const Unknown& unknown : plan.unknowns) {
        SceneNumber number = findNumber(scene, unknown.path);
        if (number.isWhole) {
            throw InputError(unknown.path, "is a whole number, which can be swept but not tuned");
        }
        Range& range = number.range;
        range = {std::max(range.low, unknown.low), std::min(range.high, unknown.high),
                 range.excludesLow && unknown.low <= range.low};
        if (!(range.low < range.high)) {
            throw InputError(unknown.path, "the limits leave it no room to vary");
        }
        number.value = std::clamp(number.value, range.low, range.high);
        if (!std::isfinite(number.value)) {
            throw InputError(unknown.path, "needs a finite value to start from");
        }
        numbers.push_back(std::move(number));
    }
    requireDistinct(numbers);
    return numbers;
}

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
        : plan_(&plan), report_(&report),
          trials_(scene, numbersOfUnknowns(scene, plan), plan.channel, options) {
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
        best_.curve = trials_.curveAt(start_, plan_->data.x);
        best_.rms = rmsBetween(best_.curve, plan_->data.y);
        if (!std::isfinite(best_.rms)) {
            throw InputError(channelName(best_.tuned, plan_->channel), "has no value to compare");
        }
        if (plan_->glitches == Glitches::SetAside) {
            spikes_ = findSpikes(plan_->data.y);
        }
        range_ = rangeOfData();
        for (std::size_t i = 0; i < start_.size(); ++i) {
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
            settleGlitches(solver, plan_->data.y, [&] { best_.converged = converge(solver); });
        }
        adopt(solver);
        assess(solver);
        best_.runs = trials_.count();
    }

private:
    double rangeOfData() const {
        double low = infinity;
        double high = -infinity;
        for (std::size_t i = 0; i < plan_->data.size(); ++i) {
            if (!std::ranges::binary_search(spikes_, i)) {
                low = std::min(low, plan_->data.y[i]);
                high = std::max(high, plan_->data.y[i]);
            }
        }
        return high > low ? high - low : std::max(std::abs(high), 1.0);
    }

    /// Finds the scale of an unknown that starts at 0, and moves its start slightly off 0, where a
    /// quadratic effect would have no slope.
    void probe(std::size_t index) {
        LeastSquares::Variable& variable = variables_[index];
        const double room = variable.high >= -variable.low ? variable.high : variable.low;
        variable.scale = std::min(1.0, std::abs(room));
        LeastSquares::Point point = start_;
        const LeastSquares::Curve base = trials_.curveAt(point, plan_->data.x);
        for (int i = 0; i < mostProbes; ++i) {
            const double size = std::min(firstProbe * std::pow(probeGrowth, i), std::abs(room));
            point[index] = std::copysign(size, room);
            const LeastSquares::Curve curve = trials_.curvesAt({point}, plan_->data.x).front();
            if (curve.empty()) {
                return;
            }
            if (const double change = rmsBetween(curve, base) / range_; change > noticedChange) {
                variable.scale = std::min(size * changeOfScale / change, std::abs(room));
                start_[index] = std::copysign(std::min(size, variable.scale), room);
                return;
            }
        }
    }

    /// Over the first `count` points.
    LeastSquares::Problem problemOver(std::size_t count) {
        const std::span times = std::span(plan_->data.x).first(count);
        return {.variables = variables_,
                .targets = std::span(plan_->data.y).first(count),
                .evaluate =
                    [this, times](const std::vector<LeastSquares::Point>& points) {
                        return trials_.curvesAt(points, times);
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

    LeastSquares solverFor(LeastSquares::Problem problem, const LeastSquares::Point& start) const {
        const auto end = std::ranges::lower_bound(spikes_, problem.targets.size());
        LeastSquares solver(std::move(problem), start);
        solver.ignore({spikes_.begin(), end});
        return solver;
    }

    LeastSquares solverFrom(const LeastSquares::Point& start) {
        return solverFor(problemOver(plan_->data.size()), start);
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
            const std::size_t count = plan_->data.size() >> halvings;
            if (count < leastHorizonPointsEach * point.size()) {
                continue;
            }
            LeastSquares::Problem problem = problemOver(count);
            problem.tolerance = 4;
            problem.resolution = 0.03;
            LeastSquares solver = solverFor(std::move(problem), point);
            for (int round = 0; round < mostCalibrationRounds && solver.improve(); ++round) {
                reportProgress();
            }
            point = solver.point();
        }
        return point;
    }

    bool isPoor(const LeastSquares& solver) const {
        return solver.rms() > poorFitOfRange * range_ &&
               solver.rms() > poorFitInNoise * noiseOf(plan_->data.y);
    }

    void adopt(const LeastSquares& solver) {
        best_.tuned = trials_.sceneAt(solver.point());
        best_.curve = solver.curve();
        best_.outliers = solver.ignored();
        best_.rms = solver.rms();
        for (std::size_t i = 0; i < variables_.size(); ++i) {
            const double value = solver.point()[i];
            best_.estimates[i].value = value;
            best_.estimates[i].atBound = value <= variables_[i].low || value >= variables_[i].high;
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

    template <class... Arguments>
    void warn(fmt::format_string<Arguments...> sentence, Arguments&&... arguments) {
        best_.warnings.push_back(fmt::format(sentence, std::forward<Arguments>(arguments)...));
    }

    /// Warns of highly correlated pairs, and returns which unknowns the warnings name.
    std::vector<bool> warnOfConfusion(const Eigen::MatrixXd& correlation) {
        const std::vector<Estimate>& estimates = best_.estimates;
        const auto isInDoubt = [](const Estimate& e) { return e.error > std::abs(e.value) / 2; };
        std::vector<bool> named(estimates.size());
        for (Eigen::Index i = 0; i < correlation.rows(); ++i) {
            for (Eigen::Index j = i + 1; j < correlation.rows(); ++j) {
                const bool inDoubt = isInDoubt(estimates[i]) && isInDoubt(estimates[j]);
                if (std::abs(correlation(i, j)) > (inDoubt ? strongCorrelation : fullCorrelation)) {
                    warn("The data cannot tell {} from {}: a change in one makes up for the other. "
                         "Vary only one of them.",
                         estimates[i].path, estimates[j].path);
                    named[i] = named[j] = true;
                }
            }
        }
        return named;
    }

    void assess(LeastSquares& solver) {
        const LeastSquares::Uncertainty uncertainty = solver.uncertainty();
        for (std::size_t i = 0; i < variables_.size(); ++i) {
            best_.estimates[i].error = uncertainty.errors[i];
        }
        const std::vector<bool> confused = warnOfConfusion(uncertainty.correlation);
        const std::string channel = channelName(best_.tuned, plan_->channel);
        for (std::size_t i = 0; i < variables_.size(); ++i) {
            const auto& [path, value, error, atBound] = best_.estimates[i];
            if (!uncertainty.hasEffect[i]) {
                warn("The data does not fix {}: it has no effect on {}.", path, channel);
            } else if (!confused[i] && error > std::max(std::abs(value), variables_[i].scale)) {
                warn("The data does not fix {}: its error is larger than its value.", path);
            } else if (atBound) {
                warn("{} ended at its limit of {}.", path,
                     formatQuantity(value, trials_.numbers()[i].dimension));
            }
        }
        if (!best_.converged) {
            warn("The search was still improving when it ended. Calibrate the tuned scene again.");
        } else if (isPoor(solver)) {
            warn(
                "{} still misses the data by far more than its noise, so the errors are too small. "
                "Vary other properties, or start nearer.",
                channel);
        }
    }

    const CalibrationPlan* plan_;
    const Report* report_;
    TrialRuns trials_;
    LeastSquares::Point start_;
    std::vector<LeastSquares::Variable> variables_;
    std::vector<std::size_t> spikes_;
    double range_ = 1;
    Calibration best_;
};

} // namespace

Calibration calibrate(const Scene& scene, const CalibrationPlan& plan, const JobOptions& options,
                      const std::function<void(const Calibration&)>& report) {
    requireUsable(scene, plan);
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
