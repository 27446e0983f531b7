#pragma once

#include "physics/analysis/fit.h"
#include "ui/charts/curve.h"

#include <QFuture>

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

/// Fits on another thread, which owns all that it reads, so nothing has to wait for it.
QFuture<FitOutcome> fitInBackground(Series samples, FitModel model, Glitches glitches);

} // namespace polhode::ui
