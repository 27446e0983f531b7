#pragma once

#include "physics/core/series.h"
#include "physics/core/units.h"
#include "ui/kit/plot/figure_plot.h"

namespace polhode::ui {

/// A picture of a curve of any length. It is in order of time, and its values are shown in `unit`.
PlotFigure previewOf(const Series& curve, const Unit& unit);

} // namespace polhode::ui
