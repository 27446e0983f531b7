#pragma once

#include "physics/core/series.h"
#include "physics/core/units.h"
#include "ui/kit/plot/figure_plot.h"

namespace polhode::ui {

/// A plot of a curve of any length, with its values in `unit`. `curve` must be in order of time.
PlotFigure previewOf(const Series& curve, const Unit& unit);

} // namespace polhode::ui
