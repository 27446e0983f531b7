#pragma once

#include "ui/charts/plot/drawing.h"
#include "ui/charts/plot/trace.h"
#include "ui/kit/plot/heading.h"

#include <QChartView>

#include <vector>

class QCategoryAxis;
class QLineSeries;

namespace polhode::ui {

/// Axes and lines, and the only class that uses Qt Charts. That is too slow at points, bands and
/// paths, so those are painted beneath its lines. Everything is cut to the axes beforehand, since
/// SVG would ignore a painter's clipping.
class Plot : public QChartView {
    Q_OBJECT

public:
    /// A report has room to name its axes.
    enum class Purpose { Screen, Report };

    explicit Plot(QWidget* parent = nullptr, Purpose purpose = Purpose::Screen);

    void draw(const Drawing& drawing);
    /// For a plot that is rendered into a picture before any event is handled.
    void drawAtOnce(const Drawing& drawing);

    /// Inside the axes, in this widget's coordinates.
    QRectF area() const;
    const PlotLayout& plotLayout() const { return layout_; }
    /// Between pixels and the horizontal axis, in SI units.
    double acrossAt(double x) const;
    double xOf(double across) const;
    /// From a point of this curve in SI units.
    Path::ToPixel projectionOf(const Curve& curve) const;

    /// As drawn against time, in the unit shown, or its logarithm.
    QList<QPointF> points(std::size_t curve) const;
    /// As drawn against a channel, in pixels.
    QList<QPolygonF> strokes(std::size_t curve) const;
    QString unitText() const;
    const ChartHeading& heading() const { return heading_; }
    /// Where the read-out ends, from the top; 0 without one.
    int readoutHeight() const;

Q_SIGNALS:
    /// It needs `draw` again.
    void outdated();

protected:
    /// Values to show in place of the legend, or none. The plot gives way if they need more room.
    void setReadout(QList<LegendEntry> entries);

    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void drawBackground(QPainter* painter, const QRectF& rect) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;

private:
    void takePalette();
    void matchSeries(std::size_t count);
    void layOutHeading(const Drawing& drawing);
    void fillSeries(const Drawing& drawing);

    Purpose purpose_;
    QCategoryAxis* acrossAxis_;
    QCategoryAxis* upAxis_;
    std::vector<QLineSeries*> series_;
    QString title_;
    ChartHeading heading_;
    ChartHeading readout_;
    int readoutRoom_ = 0; ///< it only grows while there is a read-out, or the plot would shake
    PlotLayout layout_;
    std::vector<Trace> traces_;
    double acrossFactor_ = 1; ///< from SI units to the axis's
    bool logarithmic_ = false;
};

} // namespace polhode::ui
