#pragma once

#include "physics/analysis/fit.h"
#include "ui/charts/plot/curve.h"
#include "ui/kit/jobs/job_runner.h"

#include <optional>

namespace polhode::ui {

/// A fit with the curves that show it, in SI units.
struct FitOutcome {
    std::optional<Fit> fit;
    QString failure; ///< why there is none
    Interval range;
    Envelope fitted;
    Envelope glitches;
    Envelope residuals; ///< of the points that were used
};

/// The fitted curve and any glitches, to be drawn with the curve that was fitted.
std::vector<Curve> curvesShowing(const FitOutcome& outcome, const Curve& fitted);

/// Fits in the background. A fit may take seconds and cannot be stopped, so the latest request
/// waits for the one under way, whose outcome is then dropped.
class Fitter : public QObject {
    Q_OBJECT

public:
    struct Request {
        Series samples;
        FitModel model;
        Glitches glitches;
    };

    Fitter();

    void start(Request request);
    /// Nothing that has been asked for so far will be reported.
    void abandon();
    bool isBusy() const { return awaited_ || waiting_; }

Q_SIGNALS:
    void finished(const polhode::ui::FitOutcome& outcome);

private:
    void startWaiting();
    void followJob();

    std::optional<Request> waiting_;
    bool awaited_ = false; ///< the fit under way is the latest request
    FitOutcome arrived_;
    JobRunner job_;
};

} // namespace polhode::ui
