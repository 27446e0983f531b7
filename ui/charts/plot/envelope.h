#pragma once

#include "physics/core/series.h"
#include "ui/kit/plot/interval.h"

#include <QList>
#include <QPointF>

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace polhode::ui {

/// A curve in order of time, under a pyramid that knows the lowest and the highest point of every
/// block of points. Drawing any range costs the same however many points it holds, zooming in
/// reaches each of them, and a spike of one sample survives.
class Envelope {
public:
    /// A growing curve longer than this (43 minutes of a run) keeps only its older extremes.
    static constexpr std::size_t mostPoints = std::size_t{1} << 18;

    /// Empty, to grow by `add`.
    Envelope() = default;
    /// Over a finished curve, which is shared and never thinned.
    explicit Envelope(std::shared_ptr<const Series> finished);

    /// Times rise. A value that is not finite is passed over.
    void add(double time, double value);

    const Series& series() const { return finished_ ? *finished_ : grown_; }
    Interval times() const;
    std::size_t countWithin(const Interval& range) const;

    /// True points in order: the lowest and the highest of each of `columns` slices of `range`,
    /// or all if they are no more than that, and the next point on either side.
    QList<QPointF> points(const Interval& range, int columns) const;

private:
    /// Indices into the series.
    struct Extremes {
        std::size_t low;
        std::size_t high;
    };

    std::pair<std::size_t, std::size_t> indicesOf(const Interval& range) const;
    void takeBlock(Extremes& extremes, std::size_t level, std::size_t block) const;
    Extremes extremesOf(std::size_t begin, std::size_t end) const;
    void completeLevels();
    void thin();

    std::shared_ptr<const Series> finished_;
    Series grown_;
    /// Each block stands for eight of the level below, and the lowest for eight points.
    std::vector<std::vector<Extremes>> levels_;
};

/// The part of a line, in order of x, that lies over `range`, cut exactly at its ends.
QList<QPointF> cutTo(QList<QPointF> points, const Interval& range);

/// Leaves out the points that lie within `tolerance`, in value, of the line through the rest.
QList<QPointF> straightened(const QList<QPointF>& points, double tolerance);

} // namespace polhode::ui
