#include "ui/measure/curve_preview.h"

#include "ui/document/colors.h"
#include "ui/kit/shown_text.h"

#include <algorithm>

namespace polhode::ui {

namespace {

/// The curve is reduced to this many intervals. Each keeps its minimum and maximum, so that spikes
/// stay visible.
constexpr std::size_t previewStretches = 500;

} // namespace

PlotFigure previewOf(const Series& curve, const Unit& unit) {
    PlotTrace trace{.color = paletteColor(0)};
    const std::size_t stride = curve.size() / previewStretches + 1;
    const double* values = curve.y.data();
    for (std::size_t start = 0; start < curve.size(); start += stride) {
        const auto [least, most] =
            std::minmax_element(values + start, values + std::min(start + stride, curve.size()));
        for (const double* point : {std::min(least, most), std::max(least, most)}) {
            trace.points.emplace_back(curve.x[point - values], unit.fromSi(*point));
        }
    }
    return {FigurePlot::tr("time (s)"), unitText(unit), {std::move(trace)}};
}

} // namespace polhode::ui
