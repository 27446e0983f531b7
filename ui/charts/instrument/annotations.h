#pragma once

#include <QColor>
#include <QRectF>

#include <span>

class QPainter;
class QPalette;

namespace polhode::ui {

/// A line down the plot at the time on show, with what comes later veiled.
void paintPlayhead(QPainter& painter, const QPalette& palette, const QRectF& plot, double x);

/// A notch on the top edge of the plot for each hit, with a faint line down from it.
void paintHitMarks(QPainter& painter, const QRectF& plot, std::span<const double> xs);

/// A line for each cursor, and a tint between two.
void paintCursors(QPainter& painter, const QPalette& palette, const QRectF& plot,
                  std::span<const double> xs);

/// A ring round one point of a curve.
void paintRing(QPainter& painter, const QPalette& palette, const QColor& color,
               const QPointF& centre);

} // namespace polhode::ui
