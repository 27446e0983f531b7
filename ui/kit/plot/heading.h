#pragma once

#include <QFont>
#include <QList>
#include <QPen>
#include <QRectF>
#include <QString>

class QPainter;

// Names are painted as plain text: Qt Charts' own titles and legends would read them as HTML.
namespace polhode::ui {

enum class Swatch { Line, Band, Dot, Cross };

struct LegendEntry {
    QPen pen;
    QString label;
    Swatch swatch = Swatch::Line;
    QString value; ///< follows the label in bold, and is never cut short
};

/// What an entry needs before its label.
inline constexpr double swatchRoom = 19;

void paintMarker(QPainter& painter, const QPen& pen, Swatch swatch, const QPointF& centre);
QColor bandColor(const QPen& pen);

/// The swatch, then the label, cut short if `area` is too narrow.
void paintEntry(QPainter& painter, const QRectF& area, const LegendEntry& entry, const QColor& ink);

/// A chart's title and legend: on one line if they fit, and else on up to `mostLines`, of which the
/// later ones start at `indent` or more.
class ChartHeading {
public:
    ChartHeading() = default;
    ChartHeading(const QString& title, QList<LegendEntry> entries, const QFont& font, double width,
                 int mostLines, double indent = 0);

    int lines() const { return lines_; }
    int height() const;
    const QList<LegendEntry>& entries() const { return entries_; }
    void paint(QPainter& painter, const QColor& ink) const;

private:
    void flow(double start, double end, double widestLabel);

    QFont font_;
    QString title_;
    QList<LegendEntry> entries_;
    QList<QRectF> places_; ///< of the first entries: those that there is room for
    int lines_ = 1;
    double indent_ = 0;
};

} // namespace polhode::ui
