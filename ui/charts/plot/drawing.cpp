#include "ui/charts/plot/drawing.h"

#include "ui/document/display_units.h"
#include "ui/kit/shown_text.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace polhode::ui {

namespace {

/// An axis of total energy spans at least this share of it, so that conservation looks level.
constexpr double leastEnergySpan = 0.02;

/// About the width of a line, so that a fast wobble fills its band.
int pixelsPerSlice(const Curve& curve) {
    return curve.kind == CurveKind::Measured ? 1 : 2;
}

Interval inUnit(const Interval& si, const Unit& unit) {
    return si.empty() ? si : Interval{unit.fromSi(si.low), unit.fromSi(si.high)};
}

Scale scaleHolding(const Interval& values, int steps) {
    return values.empty() ? valueScale(0, 0, steps) : valueScale(values.low, values.high, steps);
}

/// `fitted`, with the ends that are given in place of its own. `toAxis` takes an SI value to the
/// axis's numbers; a limit that has no place there is passed over.
Interval limited(const Interval& fitted, const AxisLimits& limits,
                 const std::function<double(double)>& toAxis) {
    const double from = limits.from ? toAxis(*limits.from) : infinity;
    const double to = limits.to ? toAxis(*limits.to) : infinity;
    Interval range{std::isfinite(from) ? from : fitted.low, std::isfinite(to) ? to : fitted.high};
    if (range.width() > 0) {
        return range;
    }
    // The curves lie wholly beyond the one end that is given.
    return std::isfinite(from) ? Interval{from, from + fitted.width()}
                               : Interval{to - fitted.width(), to};
}

void limitAxis(Axis& axis, const AxisLimits& limits, const Unit& unit, int steps,
               const QString& text) {
    if (limits != AxisLimits()) {
        axis = linearAxisOver(
            limited(axis.range, limits, [&](double si) { return unit.fromSi(si); }), steps, text);
    }
}

Unit valueUnitOf(const Drawing& drawing) {
    return drawing.curves.empty() ? Unit() : drawing.curves.front()->unit;
}

/// From 0 to a round time, with no more steps than there is room to label.
Scale timeScaleIn(double time, int steps) {
    Scale scale = timeScale(time);
    scale.step = std::max(scale.step, roundStep(scale.high / steps));
    return scale;
}

void layOutAcross(PlotLayout& layout, const Drawing& drawing, int steps) {
    Interval all = drawing.reach;
    for (const Curve* curve : drawing.curves) {
        all.include(curve->envelope.times());
        all.include(curve->path.across());
    }
    all = inUnit(all, drawing.acrossUnit);
    const QString unit = unitText(drawing.acrossUnit);
    if (!drawing.isAgainstTime() || all.width() <= 0) {
        const bool unstarted = drawing.isAgainstTime() && (all.empty() || all.low == 0);
        layout.across =
            linearAxis(unstarted ? timeScaleIn(0, steps) : scaleHolding(all, steps), unit);
    } else if (all.low == 0 && !drawing.reach.empty()) {
        layout.across = linearAxis(timeScaleIn(all.high, steps), unit);
    } else {
        layout.across = linearAxisOver(all, steps, unit);
    }
    limitAxis(layout.across, drawing.horizontal, drawing.acrossUnit, steps, unit);
    layout.wholeAcross = layout.across.range;
    if (drawing.zoom.across) {
        layout.across = linearAxisOver(*drawing.zoom.across, steps, unit);
    }
}

/// In the units shown. `marked` leaves out the points that cutting at the axis's ends would make.
QList<QPointF> lineOf(const Curve& curve, const Drawing& drawing, const Interval& si, int width,
                      bool marked) {
    QList<QPointF> line = curve.envelope.points(si, std::max(width / pixelsPerSlice(curve), 1));
    if (marked) {
        line.removeIf([&](const QPointF& point) { return !si.contains(point.x()); });
    }
    line = cutTo(std::move(line), si);
    for (QPointF& point : line) {
        point = {drawing.acrossUnit.fromSi(point.x()), curve.unit.fromSi(point.y())};
    }
    return line;
}

void layOutLinear(PlotLayout& layout, const Drawing& drawing, int steps, const QString& unit) {
    Interval values = drawing.stacked ? Interval{0, 0} : Interval();
    for (std::size_t index = 0; index < drawing.curves.size(); ++index) {
        values.include(inUnit(drawing.curves[index]->path.values(), drawing.curves[index]->unit));
        for (const QPointF& point : std::as_const(layout.lines[index])) {
            values.include(point.y());
        }
    }
    for (const Curve* curve : drawing.curves) {
        const double lacking =
            leastEnergySpan * curve->unit.fromSi(curve->energyScale) - values.width();
        if (!values.empty() && lacking > 0) {
            values = {values.low - lacking / 2, values.high + lacking / 2};
        }
    }
    layout.up = linearAxis(scaleHolding(values, steps), unit);
    limitAxis(layout.up, drawing.vertical, valueUnitOf(drawing), steps + 1, unit);
    layout.wholeUp = layout.up.range;
    if (drawing.zoom.up) {
        layout.up = linearAxisOver(*drawing.zoom.up, steps + 1, unit);
    }
}

void layOutLogarithmic(PlotLayout& layout, const Drawing& drawing, int steps, const QString& unit) {
    Interval exponents;
    for (std::size_t index = 0; index < drawing.curves.size(); ++index) {
        const Curve& curve = *drawing.curves[index];
        if (const Interval sizes = inUnit(curve.path.magnitudes(), curve.unit); !sizes.empty()) {
            exponents.include({std::log10(sizes.low), std::log10(sizes.high)});
            layout.hidesSign = layout.hidesSign || curve.path.values().low < 0;
        }
        for (QPointF& point : layout.lines[index]) {
            layout.hidesSign = layout.hidesSign || point.y() < 0;
            point.setY(std::log10(std::abs(point.y())));
            if (std::isfinite(point.y())) {
                exponents.include(point.y());
            }
        }
    }
    const Interval decades = decadesHolding(exponents);
    layout.wholeUp = limited(decades, drawing.vertical, [&](double si) {
        return std::log10(valueUnitOf(drawing).fromSi(si));
    });
    layout.up = logarithmicAxisOver(drawing.zoom.up.value_or(layout.wholeUp), steps, unit);
    // Zero lies along the bottom.
    for (QList<QPointF>& line : layout.lines) {
        for (QPointF& point : line) {
            point.setY(std::max(point.y(), std::min(decades.low, layout.wholeUp.low)));
        }
    }
}

} // namespace

PlotLayout layOut(const Drawing& drawing, QSize size, int lineHeight) {
    PlotLayout layout;
    // From the widget's size and not the plot's, which the axes themselves change.
    layOutAcross(layout, drawing, std::clamp(size.width() / lineHeight / 5, 3, 10));
    const Interval si{drawing.acrossUnit.toSi(layout.across.range.low),
                      drawing.acrossUnit.toSi(layout.across.range.high)};
    for (const Curve* curve : drawing.curves) {
        const bool marked = curve->kind == CurveKind::Glitches ||
                            (curve->kind == CurveKind::Measured &&
                             std::cmp_less_equal(curve->envelope.countWithin(si), size.width()));
        layout.marked.push_back(marked);
        layout.lines.push_back(lineOf(*curve, drawing, si, size.width(), marked));
        layout.units.push_back(unitText(curve->unit));
    }
    layout.units.removeDuplicates();

    // One unit stands by each number; several that share the axis stand beside it.
    const QString unit = layout.units.size() == 1 ? layout.units.front() : QString();
    const int steps = std::clamp(size.height() / lineHeight / 2 - 1, 2, 8);
    (drawing.logarithmic ? layOutLogarithmic : layOutLinear)(layout, drawing, steps, unit);
    return layout;
}

bool PlotLayout::leavesAxis(const QList<QPointF>& line) const {
    constexpr double roundingShare = 1e-3;
    return std::ranges::any_of(line, [&](const QPointF& point) {
        return !Interval{-roundingShare, 1 + roundingShare}.contains(up.range.shareOf(point.y()));
    });
}

} // namespace polhode::ui
