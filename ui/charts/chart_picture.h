#pragma once

#include <QSize>

#include <memory>

class QPainter;
class QRectF;

namespace polhode::ui {

class Chart;
class Plot;

/// A copy of a chart that is laid out for a size of its own, and painted into other pictures.
class ChartPicture {
public:
    /// `size` is in the window's pixels. The chart must outlive this.
    ChartPicture(const Chart& chart, const QSize& size);
    ChartPicture(ChartPicture&& other) noexcept;
    ~ChartPicture();

    /// As the chart is now, with what lies after the time on show veiled.
    void paint(QPainter& painter, const QRectF& target) const;

private:
    const Chart* chart_;
    std::unique_ptr<Plot> plot_;
};

} // namespace polhode::ui
