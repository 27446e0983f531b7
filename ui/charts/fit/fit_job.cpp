#include "ui/charts/fit/fit_job.h"

#include <algorithm>
#include <exception>
#include <memory>
#include <utility>

namespace polhode::ui {

namespace {

constexpr QColor glitchColor(226, 60, 50);

Envelope envelopeOver(Series series) {
    return Envelope(std::make_shared<const Series>(std::move(series)));
}

FitOutcome outcomeOf(const Series& samples, FitModel model, Glitches glitches) {
    const Fit fit = fitCurve(samples, model, glitches);
    const Interval range{samples.x.front(), samples.x.back()};
    Series setAside;
    Series residuals;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const double x = samples.x[index];
        if (std::ranges::binary_search(fit.outliers, index)) {
            setAside.add(x, samples.y[index]);
        } else {
            residuals.add(x, samples.y[index] - fit(x));
        }
    }
    // Smooth between few samples, and as fine as many.
    const std::size_t steps = std::max<std::size_t>(samples.size(), 4000);
    Series fitted;
    for (std::size_t step = 0; step <= steps; ++step) {
        const double x = range.at(static_cast<double>(step) / static_cast<double>(steps));
        fitted.add(x, fit(x));
    }
    return {fit,
            {},
            range,
            envelopeOver(std::move(fitted)),
            envelopeOver(std::move(setAside)),
            envelopeOver(std::move(residuals))};
}

FitOutcome fitOutcomeOf(const Series& samples, FitModel model, Glitches glitches) {
    try {
        return outcomeOf(samples, model, glitches);
    } catch (const std::exception& error) {
        return {.failure = QString::fromUtf8(error.what())};
    }
}

} // namespace

std::vector<Curve> curvesShowing(const FitOutcome& outcome, const Curve& fitted) {
    std::vector<Curve> curves{
        {{.kind = CurveKind::Fitted}, Fitter::tr("fit"), QPen(Qt::black, 1.2), fitted.unit}};
    if (fitted.against) {
        const Series& points = outcome.fitted.series();
        for (std::size_t index = 0; index < points.size(); ++index) {
            curves.front().path.add(0, points.x[index], points.y[index]);
        }
    } else {
        curves.front().envelope = outcome.fitted;
    }
    if (!outcome.fit->outliers.empty()) {
        curves.push_back({{.kind = CurveKind::Glitches},
                          Fitter::tr("glitches"),
                          QPen(glitchColor, 1.4),
                          fitted.unit,
                          outcome.glitches});
    }
    return curves;
}

Fitter::Fitter() {
    connect(&job_, &JobRunner::progressed, this, &Fitter::followJob);
}

void Fitter::start(Request request) {
    awaited_ = false;
    waiting_ = std::move(request);
    if (!job_.isRunning()) {
        startWaiting();
    }
}

void Fitter::abandon() {
    awaited_ = false;
    waiting_.reset();
}

void Fitter::startWaiting() {
    awaited_ = true;
    job_.start(1, [this, asked = *std::exchange(waiting_, std::nullopt)](
                      const JobOptions&, const JobRunner::Deliver& deliver) {
        deliver([this, outcome = fitOutcomeOf(asked.samples, asked.model, asked.glitches)] {
            arrived_ = outcome;
        });
    });
}

void Fitter::followJob() {
    if (job_.state() != JobRunner::State::Finished) {
        return;
    }
    if (waiting_) {
        startWaiting();
    } else if (std::exchange(awaited_, false)) {
        Q_EMIT finished(std::exchange(arrived_, {}));
    }
}

} // namespace polhode::ui
