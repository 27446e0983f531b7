#include "ui/charts/instrument/annotations.h"

#include "ui/document/colors.h"
#include "ui/kit/plot/heading.h"

#include <QPainter>
#include <QPalette>

#include <algorithm>

namespace polhode::ui {

void paintPlayhead(QPainter& painter, const QPalette& palette, const QRectF& plot, double x) {
    QColor veil = palette.base().color();
    veil.setAlphaF(0.5F);
    // A curve along the edge of the plot is half outside it.
    const QRectF later(QPointF(x, plot.top()), plot.bottomRight());
    painter.fillRect(later.adjusted(0, -1, 1, 1), veil);
    painter.setPen(QPen(palette.text(), 1));
    painter.drawLine(later.topLeft(), later.bottomLeft());
}

void paintHitMarks(QPainter& painter, const QRectF& plot, std::span<const double> xs) {
    constexpr double notch = 3;
    // With more than one line in this many pixels, they would hide the curves.
    constexpr double pixelsPerLine = 12;
    const bool sparse = static_cast<double>(xs.size()) * pixelsPerLine < plot.width();
    QColor faint = hitColor;
    faint.setAlphaF(0.16F);
    painter.setPen(Qt::NoPen);
    painter.setBrush(hitColor);
    for (const double x : xs) {
        if (sparse) {
            painter.fillRect(QRectF(x - 0.5, plot.top(), 1, plot.height()), faint);
        }
        const double top = plot.top() - 2 * notch;
        painter.drawPolygon(
            QPolygonF(QList<QPointF>{{x - notch, top}, {x + notch, top}, {x, plot.top()}}));
    }
}

void paintCursors(QPainter& painter, const QPalette& palette, const QRectF& plot,
                  std::span<const double> xs) {
    QColor color = palette.highlight().color();
    painter.setPen(QPen(color, 1.5));
    for (const double x : xs) {
        if (x >= plot.left() - 1 && x <= plot.right() + 1) {
            painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom()));
        }
    }
    if (xs.size() == 2) {
        color.setAlphaF(0.09F);
        const QRectF between(QPointF(xs[0], plot.top()), QPointF(xs[1], plot.bottom()));
        painter.fillRect(between.normalized() & plot, color);
    }
}

void paintRing(QPainter& painter, const QPalette& palette, const QColor& color,
               const QPointF& centre) {
    constexpr double radius = 3;
    painter.setPen(QPen(color, 1.5));
    painter.setBrush(palette.base());
    painter.drawEllipse(centre, radius, radius);
}

void paintReadout(QPainter& painter, const QPalette& palette, const QRectF& plot,
                  const Interval& beside, const QList<ReadoutRow>& rows) {
    constexpr double gap = 5;
    const QFontMetricsF metrics(painter.font());
    double labelWidth = 0;
    double valueWidth = 0;
    double slopeWidth = 0;
    for (const ReadoutRow& row : rows) {
        labelWidth = std::max(labelWidth, metrics.horizontalAdvance(row.label) + 1);
        valueWidth = std::max(valueWidth, metrics.horizontalAdvance(row.value));
        if (!row.slope.isEmpty()) {
            slopeWidth = std::max(slopeWidth, metrics.horizontalAdvance(row.slope) + 2 * gap);
        }
    }
    labelWidth = swatchRoom + std::min(labelWidth, plot.width() / 3);
    QRectF box(beside.high + gap, plot.top(), labelWidth + valueWidth + slopeWidth + 4 * gap,
               static_cast<double>(rows.size()) * metrics.height() + 2 * gap);
    if (box.right() > plot.right()) {
        const bool roomOnTheLeft =
            beside.low - gap >= box.width() || beside.low > plot.center().x();
        box.moveRight(std::max(roomOnTheLeft ? beside.low - gap : plot.right(), box.width()));
    }
    // A tall one may cover the heading, but not leave the widget.
    box.moveTop(std::max(0.0, std::min(box.top(), plot.bottom() - box.height())));
    painter.setPen(palette.mid().color());
    QColor veil = palette.base().color();
    veil.setAlphaF(0.88F);
    painter.setBrush(veil);
    painter.drawRoundedRect(box, 3, 3);

    QRectF line(box.left() + gap, box.top() + gap, box.width() - 2 * gap, metrics.height());
    for (const ReadoutRow& row : rows) {
        paintEntry(painter, {line.topLeft(), QSizeF(labelWidth, line.height())},
                   {row.pen, row.label}, palette.text().color());
        painter.drawText(line.adjusted(0, 0, -slopeWidth, 0), Qt::AlignRight | Qt::AlignVCenter,
                         row.value);
        painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, row.slope);
        line.translate(0, line.height());
    }
}

} // namespace polhode::ui
