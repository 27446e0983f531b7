#pragma once

#include "ui/charts/curve.h"
#include "ui/document/scale.h"

#include <QChartView>

#include <span>
#include <vector>

class QCategoryAxis;
class QLineSeries;

namespace polhode::ui {

/// Axes and lines: all that knows of Qt Charts.
class Plot : public QChartView {
    Q_OBJECT

public:
    explicit Plot(QWidget* parent = nullptr);

    /// Draws a run's curves and then a kept run's, on axes that hold them and reach `time`.
    void draw(std::span<const Curve> live, std::span<const Curve> kept, double time);

    /// Inside the axes, in this widget's coordinates.
    QRectF area() const;
    double timeAt(double x) const;
    double xOf(double time) const;

    /// As drawn, in the unit shown.
    QList<QPointF> points(std::size_t curve) const;
    QString unitText() const;

protected:
    void changeEvent(QEvent* event) override;

private:
    void takePalette();
    void matchSeries(std::span<const Curve* const> curves);

    QCategoryAxis* timeAxis_;
    QCategoryAxis* valueAxis_;
    std::vector<QLineSeries*> series_;
    QStringList units_;
    Scale times_{0, 0, 0};
    Scale values_{0, 0, 0};
};

} // namespace polhode::ui
