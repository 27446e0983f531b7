#pragma once

#include <QList>
#include <QPointF>

#include <cstddef>
#include <vector>

namespace polhode::ui {

/// A curve of any length, reduced as it grows to the lowest and highest point in each slice of
/// time. Adding a point and drawing both cost the same however long the history is, and a spike of
/// one sample survives.
class Envelope {
public:
    /// More than a chart has columns of pixels, even just after slices have merged.
    static constexpr std::size_t mostSlices = 4096;

    /// Times rise from 0 or later. A value that is not finite is passed over.
    void add(double time, double value);

    bool empty() const { return slices_.empty(); }
    double lowest() const { return whole_.low.y(); }
    double highest() const { return whole_.high.y(); }

    /// True points of the curve in order of time: its ends, and at most two for each `resolution`.
    QList<QPointF> points(double resolution) const;

private:
    struct Slice {
        QPointF low;
        QPointF high;
        void include(const Slice& later);
    };

    static void addTo(std::vector<Slice>& slices, const Slice& slice, double width);
    std::vector<Slice> regrouped(double width) const;

    std::vector<Slice> slices_;
    double width_ = 1.0 / 1024; ///< s; a power of two, so that doubling it merges whole slices
    Slice whole_;
    QPointF first_;
    QPointF last_;
};

/// Leaves out the points that lie within `tolerance`, in value, of the line through the rest.
QList<QPointF> straightened(const QList<QPointF>& points, double tolerance);

} // namespace polhode::ui
