#include "ui/charts/plot/trace.h"

#include <QPainter>

#include <algorithm>
#include <functional>

namespace polhode::ui {

namespace {

Swatch swatchOf(const Curve& curve, bool stacked, bool marked) {
    if (marked) {
        return curve.kind == CurveKind::Glitches ? Swatch::Cross : Swatch::Dot;
    }
    return stacked && curve.kind == CurveKind::Live ? Swatch::Band : Swatch::Line;
}

/// `line` is the curve's, against time.
QList<QList<QPointF>> piecesBetweenGaps(const Curve& curve, const QList<QPointF>& line) {
    if (!curve.measurement || curve.measurement->gaps.empty()) {
        return {line};
    }
    const Measurement& measured = *curve.measurement;
    QList<QList<QPointF>> pieces(1);
    auto gap = measured.gaps.begin();
    for (const QPointF& point : line) {
        for (; gap != measured.gaps.end() && point.x() >= measured.data.x[*gap]; ++gap) {
            pieces.emplace_back();
        }
        // The end of the axis may have cut the line inside a gap.
        if (gap == measured.gaps.end() || *gap == 0 || point.x() <= measured.data.x[*gap - 1]) {
            pieces.back().append(point);
        }
    }
    return pieces;
}

QPolygonF inPixels(const QList<QPointF>& points, const PlotLayout& layout, const QRectF& area) {
    QPolygonF pixels;
    for (const QPointF& point : points) {
        pixels.emplace_back(area.left() + layout.across.range.shareOf(point.x()) * area.width(),
                            area.bottom() - layout.up.range.shareOf(point.y()) * area.height());
    }
    return pixels;
}

/// Fills from the line `above` down to `below`, which runs from right to left. Returns the `below`
/// of the next band.
QPolygonF paintBand(QPainter& painter, const QPen& pen, QPolygonF above, QPolygonF below,
                    const QRectF& area) {
    for (QPointF& point : above) {
        point.setY(std::clamp(point.y(), area.top(), area.bottom()));
    }
    if (below.empty()) {
        // The first rises from the bottom, as potential energy has no natural zero.
        below << QPointF(above.back().x(), area.bottom())
              << QPointF(above.front().x(), area.bottom());
    }
    // Smoothing would be wasted, since lines are drawn over its edges.
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    painter.setBrush(bandColor(pen));
    painter.drawPolygon(above + below);
    painter.setRenderHint(QPainter::Antialiasing);
    std::ranges::reverse(above);
    return above;
}

} // namespace

std::vector<Trace> tracesOf(const Drawing& drawing, const PlotLayout& layout, const QColor& ink,
                            double boldness) {
    std::vector<Trace> traces;
    for (const Curve* curve : drawing.curves) {
        QPen pen = curve->pen;
        pen.setWidthF(pen.widthF() * boldness);
        if (curve->kind == CurveKind::Fitted) {
            pen.setColor(ink);
        }
        traces.push_back({pen, swatchOf(*curve, drawing.stacked, layout.marked[traces.size()])});
    }
    return traces;
}

QList<LegendEntry> legendOf(const Drawing& drawing, const std::vector<Trace>& traces,
                            const QColor& ink) {
    QList<LegendEntry> entries;
    QList<LegendEntry> runs;
    for (std::size_t index = 0; index < traces.size(); ++index) {
        const Curve& curve = *drawing.curves[index];
        if (curve.kind != CurveKind::Kept) {
            if (!curve.label.isEmpty()) {
                entries.push_back({traces[index].pen, curve.label, traces[index].swatch});
            }
        } else if (index == 0 || drawing.curves[index - 1]->keptRun != curve.keptRun) {
            runs.push_back({curve.pen, curve.runName});
        } else if (runs.back().pen.color() != curve.pen.color()) {
            runs.back().pen.setColor(ink); // its curves have only their dashes in common
        }
    }
    return entries + runs;
}

QList<QPolygonF> brokenStrokesOf(const Curve& curve, const QList<QPointF>& line,
                                 const PlotLayout& layout, const QRectF& area, double tolerance) {
    QList<QPolygonF> strokes;
    for (const QList<QPointF>& piece : piecesBetweenGaps(curve, line)) {
        Path path;
        for (const QPointF& pixel : inPixels(straightened(piece, tolerance), layout, area)) {
            path.add(0, pixel.x(), pixel.y());
        }
        strokes += path.strokes(std::identity(), area.adjusted(-1, -1, 1, 1));
    }
    return strokes;
}

void paintTraces(QPainter& painter, const std::vector<Trace>& traces, const PlotLayout& layout,
                 const QRectF& area) {
    QPolygonF below;
    for (std::size_t index = 0; index < traces.size(); ++index) {
        const Trace& trace = traces[index];
        const QList<QPointF>& line = layout.lines[index];
        if (trace.swatch == Swatch::Band && !line.empty()) {
            below = paintBand(painter, trace.pen, inPixels(line, layout, area), below, area);
        }
        painter.setPen(trace.pen);
        for (const QPolygonF& stroke : trace.strokes) {
            painter.drawPolyline(stroke);
        }
        if (layout.marked[index]) {
            for (const QPointF& point : inPixels(line, layout, area)) {
                if (area.adjusted(-1, -1, 1, 1).contains(point)) {
                    paintMarker(painter, trace.pen, trace.swatch, point);
                }
            }
        }
    }
}

} // namespace polhode::ui
