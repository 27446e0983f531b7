#pragma once

#include "ui/charts/curve.h"

#include <QList>
#include <QRectF>
#include <QString>

#include <span>

class QPainter;
class QPalette;

// Names are painted here as plain text: Qt Charts' own titles and legends would read them as HTML.
namespace polhode::ui {

/// The title on the left and the legend on the right, on one line.
void paintHeading(QPainter& painter, const QPalette& palette, const QRectF& area,
                  const QString& title, std::span<const Curve> curves);

/// A line down the plot at the time on show, with what comes later veiled.
void paintCursor(QPainter& painter, const QPalette& palette, const QRectF& plot, double x);

/// A notch on the top edge of the plot for each hit, with a faint line down from it.
void paintHitMarks(QPainter& painter, const QRectF& plot, std::span<const double> xs);

struct ReadoutRow {
    QPen pen; ///< `Qt::NoPen` for a row that is not a curve's
    QString label;
    QString value;
};

/// The time, then each curve that has a value in this sample.
QList<ReadoutRow> readoutOf(const Frame& sample, std::span<const Curve> curves);

/// A line down the plot at `x`, and beside it a box of values.
void paintReadout(QPainter& painter, const QPalette& palette, const QRectF& plot, double x,
                  const QList<ReadoutRow>& rows);

} // namespace polhode::ui
