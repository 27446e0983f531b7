#pragma once

#include "ui/charts/plot/drawing.h"
#include "ui/kit/plot/heading.h"

#include <QPen>
#include <QPolygonF>

#include <vector>

class QPainter;

namespace polhode::ui {

// The part of plotting that does without Qt Charts. Each list of traces has one for each curve of
// the drawing, and `area` is the inside of the axes in pixels.

/// How one curve is painted.
struct Trace {
    QPen pen;
    Swatch swatch;
    QList<QPolygonF> strokes; ///< in pixels; empty for a curve that Qt Charts draws
};

/// With no strokes yet. A fit is drawn in `ink`, and every pen is widened by `boldness`.
std::vector<Trace> tracesOf(const Drawing& drawing, const PlotLayout& layout, const QColor& ink,
                            double boldness);

/// An entry for each named curve, and then one for each kept run.
QList<LegendEntry> legendOf(const Drawing& drawing, const std::vector<Trace>& traces,
                            const QColor& ink);

/// A curve's `line` against time, broken at its gaps and cut to the area. Points within
/// `tolerance`, in value, of a straight line are left out.
QList<QPolygonF> brokenStrokesOf(const Curve& curve, const QList<QPointF>& line,
                                 const PlotLayout& layout, const QRectF& area, double tolerance);

/// Their bands, strokes and marked points.
void paintTraces(QPainter& painter, const std::vector<Trace>& traces, const PlotLayout& layout,
                 const QRectF& area);

} // namespace polhode::ui
