#include "ui/charts/fit/fit_job.h"

#include <algorithm>
#include <exception>
#include <memory>

namespace polhode::ui {

namespace {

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

} // namespace

FitOutcome fitOutcomeOf(const Series& samples, FitModel model, Glitches glitches) {
    try {
        return outcomeOf(samples, model, glitches);
    } catch (const std::exception& error) {
        return {.failure = QString::fromUtf8(error.what())};
    }
}

} // namespace polhode::ui
