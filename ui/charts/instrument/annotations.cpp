#include "ui/charts/instrument/annotations.h"

#include "ui/document/colors.h"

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

} // namespace polhode::ui
