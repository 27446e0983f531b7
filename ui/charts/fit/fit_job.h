#pragma once

#include "physics/analysis/fit.h"
#include "ui/charts/plot/curve.h"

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

/// It may take seconds, and reads nothing but its arguments, so it suits another thread.
FitOutcome fitOutcomeOf(const Series& samples, FitModel model, Glitches glitches);

} // namespace polhode::ui
