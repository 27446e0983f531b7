#pragma once

#include "ui/kit/plot/interval.h"

#include <QList>
#include <QPolygonF>
#include <QRectF>

#include <cstddef>
#include <functional>
#include <vector>

namespace polhode::ui {

/// One channel against another: a line that may turn back and cross itself, so that slices of its
/// axis say nothing about it.
class Path {
public:
    struct Point {
        double time;
        QPointF at;
    };
    using ToPixel = std::function<QPointF(const QPointF&)>;

    /// A longer path (22 minutes of a run) forgets its oldest quarter. Thinning would cut corners.
    static constexpr std::size_t mostPoints = std::size_t{1} << 17;

    /// A point that is not finite is passed over.
    void add(double time, double across, double value);

    const std::vector<Point>& points() const { return points_; }
    const Interval& across() const { return across_; }
    const Interval& values() const { return values_; }
    /// Of the values other than zero.
    const Interval& magnitudes() const { return magnitudes_; }

    /// The pieces that lie in `area`, in pixels, less those that only cover earlier ones: the
    /// thousandth orbit of a pendulum costs nothing to paint.
    QList<QPolygonF> strokes(const ToPixel& toPixel, const QRectF& area) const;

private:
    std::vector<Point> points_;
    Interval across_;
    Interval values_;
    Interval magnitudes_;
};

} // namespace polhode::ui
