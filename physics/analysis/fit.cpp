#include "physics/analysis/fit.h"

#include "physics/analysis/fit_models.h"
#include "physics/analysis/glitches.h"
#include "physics/analysis/spin_decay.h"
#include "physics/core/error.h"
#include "physics/core/random.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace polhode {
namespace {

/// Starts are compared on this many points, and only the best sees them all.
constexpr std::size_t mostTrialPoints = 2000;
constexpr int mostFitRounds = 200;
/// Rounds times points: the limit for a model that does not suit a long record, and so converges
/// slowly. One that suits it needs two rounds.
constexpr std::size_t mostFitWork = 6'000'000;
constexpr int leastFitRounds = 4;

Series withoutPoints(const Series& data, const std::vector<std::size_t>& indices) {
    Series rest;
    rest.x.reserve(data.size());
    rest.y.reserve(data.size());
    auto next = indices.begin();
    for (std::size_t i = 0; i < data.size(); ++i) {
        if (next != indices.end() && *next == i) {
            ++next;
        } else {
            rest.add(data.x[i], data.y[i]);
        }
    }
    return rest;
}

/// Uneven steps keep a fast oscillation from passing for a slow one. They begin short, for a decay
/// that is over early.
Series thinnedForTrials(const Series& data) {
    if (data.size() <= mostTrialPoints) {
        return data;
    }
    const std::size_t longestStep = 2 * data.size() / mostTrialPoints;
    Random random{0};
    Series sample;
    for (std::size_t i = 0; i + 1 < data.size();
         i += 1 + random.bits() % std::min(longestStep, 1 + i / 16)) {
        sample.add(data.x[i], data.y[i]);
    }
    sample.add(data.x.back(), data.y.back());
    return sample;
}

LeastSquares solverFor(const FitForm& form, const Series& data, const FitStart& start) {
    const auto evaluate = [&form, &data](const std::vector<LeastSquares::Point>& points) {
        std::vector<LeastSquares::Curve> curves;
        curves.reserve(points.size());
        for (const LeastSquares::Point& point : points) {
            curves.push_back(form.curve(point, data.x));
        }
        return curves;
    };
    LeastSquares::Problem problem{start.variables, data.y, evaluate};
    if (form.isPolynomial) {
        problem.stepOfScale = 1; // a difference of any length is exact, and so is the first step
        problem.tolerance = 1e-14;
    }
    return {std::move(problem), start.point};
}

void descend(LeastSquares& solver) {
    int rounds = std::clamp(static_cast<int>(mostFitWork / solver.curve().size()), leastFitRounds,
                            mostFitRounds);
    while (rounds > 0 && solver.improve()) {
        --rounds;
    }
}

FitStart bestStart(const FitForm& form, const Series& data) {
    const Series sample = thinnedForTrials(data);
    std::vector<FitStart> starts = form.starts(data, sample);
    FitStart best = starts.front();
    double least = infinity;
    for (const FitStart& start : starts) {
        LeastSquares solver = solverFor(form, sample, start);
        descend(solver);
        if (solver.rms() < least) {
            least = solver.rms();
            best = {solver.point(), start.variables};
        }
    }
    return best;
}

/// From a polynomial in t - start to one in t, by Horner's scheme.
void expandAboutZero(Fit& fit, const Eigen::MatrixXd& covariance) {
    const Eigen::Index count = covariance.rows();
    Eigen::MatrixXd shift = Eigen::MatrixXd::Identity(count, count);
    for (Eigen::Index end = count; end > 1; --end) {
        for (Eigen::Index i = 1; i < end; ++i) {
            shift.row(i) -= fit.start * shift.row(i - 1);
        }
    }
    const Eigen::Map<const Eigen::VectorXd> local(fit.aboutStart.data(), count);
    bool isFixed = true;
    for (Eigen::Index i = 0; i < count; ++i) {
        const Eigen::VectorXd row = shift.row(i);
        FitParameter& parameter = fit.parameters[i];
        isFixed = std::isfinite(parameter.error) && (isFixed || fit.start == 0);
        parameter.value = row.dot(local);
        parameter.error =
            isFixed ? std::sqrt(std::max(0.0, row.dot(covariance.lazyProduct(row)))) : infinity;
    }
    fit.covariance = shift.lazyProduct(covariance).eval().lazyProduct(shift.transpose());
}

std::optional<double> ifReached(double time) {
    return time > 0 && std::isfinite(time) ? std::optional(time) : std::nullopt;
}

void describeDecay(Fit& fit, double span) {
    const std::vector<double>& p = fit.aboutStart;
    if (fit.model == FitModel::SpinDecay) {
        const SpinDecay decay(p[0], p[1], p[2], p[3]);
        fit.halfLife = ifReached(decay.timeAt(0.5));
        fit.stopTime = ifReached(decay.timeAt(0));
        fit.losses = decay.lossesUntil(span);
    } else if (!formOf(fit.model).isPolynomial && p[0] != 0) {
        fit.halfLife = ifReached(std::numbers::ln2 / p[1]);
    }
}

/// var f = g' C g, with each gradient g from a small step up, since a parameter may be at its bound
/// of 0.
void addDecayErrors(Fit& fit, const LeastSquares::Uncertainty& uncertainty, double span) {
    constexpr double stepInErrors = 1e-3;
    const auto figuresOf = [](const Fit& each) {
        const LossShares shares = each.losses.value_or(LossShares());
        return Eigen::Vector4d(each.halfLife.value_or(0), shares.friction, shares.viscous,
                               shares.air);
    };
    Eigen::Vector4d errors = Eigen::Vector4d::Constant(infinity);
    if (std::ranges::all_of(uncertainty.errors,
                            [](double error) { return std::isfinite(error); })) {
        std::vector<Eigen::Vector4d> gradients;
        for (std::size_t i = 0; i < uncertainty.errors.size(); ++i) {
            const double step = stepInErrors * uncertainty.errors[i];
            Fit nudged;
            nudged.model = fit.model;
            nudged.aboutStart = fit.aboutStart;
            nudged.aboutStart[i] += step;
            describeDecay(nudged, span);
            gradients.emplace_back((figuresOf(nudged) - figuresOf(fit)) *
                                   (step > 0 ? 1 / step : 0));
        }
        errors.setZero();
        for (Eigen::Index i = 0; i < std::ssize(gradients); ++i) {
            for (Eigen::Index j = 0; j < std::ssize(gradients); ++j) {
                errors += uncertainty.covariance(i, j) * gradients[i].cwiseProduct(gradients[j]);
            }
        }
        errors = errors.cwiseMax(0).cwiseSqrt();
    }
    fit.halfLifeError = errors[0];
    fit.lossErrors = {errors[1], errors[2], errors[3]};
}

/// By the Durbin-Watson statistic, which is 2 for independent residuals and near 0 for ones that
/// run. Data with no noise always runs, so a misfit must also be large enough to see on a chart.
bool suits(const Series& data, const Series& residuals, double rms) {
    constexpr double leastDurbinWatson = 0.5;
    constexpr double visibleShare = 0.005;
    double steps = 0;
    for (std::size_t i = 1; i < residuals.size(); ++i) {
        steps += square(residuals.y[i] - residuals.y[i - 1]);
    }
    const auto [low, high] = std::ranges::minmax(data.y);
    return low == high || rms <= visibleShare * (high - low) ||
           steps >= leastDurbinWatson * static_cast<double>(residuals.size()) * square(rms);
}

/// A positive amplitude, and a phase within half a turn of 0.
void normaliseSine(std::vector<double>& p) {
    p[3] = std::remainder(p[3] + (p[0] < 0 ? pi : 0), 2 * pi);
    p[0] = std::abs(p[0]);
}

void requireEnough(const Series& data, const FitForm& form) {
    if (data.size() < form.parameters.size()) {
        throw InputError("", fmt::format("the {} model needs at least {} points, and has {}",
                                         form.key, form.parameters.size(), data.size()));
    }
    if (data.x.front() == data.x.back()) {
        throw InputError("", "all the points are at the same time");
    }
}

} // namespace

std::span<const FitModel> fitModels() {
    static constexpr std::array models{FitModel::SpinDecay, FitModel::Exponential, FitModel::Line,
                                       FitModel::Parabola, FitModel::DampedSine};
    return models;
}

std::string_view keyOf(FitModel model) {
    return formOf(model).key;
}

std::optional<FitParameter> Fit::period() const {
    const auto omega = std::ranges::find(parameters, "omega", &FitParameter::name);
    if (omega == parameters.end() || omega->value <= 0) {
        return std::nullopt;
    }
    const double value = 2 * pi / omega->value;
    return FitParameter{"period", value, value * omega->error / omega->value, 0, 1};
}

double Fit::operator()(double time) const {
    return formOf(model).curve(aboutStart, std::array{time - start}).front();
}

Fit fitCurve(const Series& data, FitModel model, Glitches glitches) {
    const FitForm& form = formOf(model);
    requireEnough(data, form);
    Fit fit;
    fit.model = model;
    fit.start = data.x.front();
    Series local = data;
    for (double& time : local.x) {
        time -= fit.start;
    }

    std::vector<std::size_t> spikes;
    if (glitches == Glitches::SetAside) {
        spikes = findSpikes(local.y);
    }
    const Series smooth = withoutPoints(local, spikes);
    const bool isEnough = smooth.size() > form.parameters.size() && smooth.x[0] < smooth.x.back();
    LeastSquares solver = solverFor(form, local, bestStart(form, isEnough ? smooth : local));
    if (!std::isfinite(solver.rms())) {
        throw InputError("", "the numbers are too large to fit");
    }
    if (isEnough) {
        solver.ignore(std::move(spikes));
    }
    descend(solver);
    if (glitches == Glitches::SetAside) {
        settleGlitches(solver, local.y, [&] { descend(solver); });
    }

    fit.points = data.size();
    fit.outliers = solver.ignored();
    fit.rms = solver.rms();
    fit.aboutStart = solver.point();
    if (model == FitModel::DampedSine) {
        normaliseSine(fit.aboutStart);
    }
    const LeastSquares::Uncertainty uncertainty = solver.uncertainty();
    fit.parameters = form.parameters;
    for (std::size_t i = 0; i < fit.parameters.size(); ++i) {
        fit.parameters[i].value = fit.aboutStart[i];
        fit.parameters[i].error = uncertainty.errors[i];
    }
    fit.covariance = uncertainty.covariance;
    if (fit.aboutStart.front() != solver.point().front()) { // the amplitude has changed its sign
        fit.covariance.row(0) *= -1;
        fit.covariance.col(0) *= -1;
    }
    if (form.isPolynomial) {
        expandAboutZero(fit, uncertainty.covariance);
    }
    describeDecay(fit, local.x.back());
    addDecayErrors(fit, uncertainty, local.x.back());
    Series residuals = local;
    std::ranges::transform(local.y, solver.curve(), residuals.y.begin(), std::minus());
    fit.suitsData =
        suits(withoutPoints(local, fit.outliers), withoutPoints(residuals, fit.outliers), fit.rms);
    return fit;
}

} // namespace polhode
