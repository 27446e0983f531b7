#include "ui/charts/envelope.h"

#include "physics/core/math.h"

#include <algorithm>
#include <cmath>

namespace polhode::ui {

void Envelope::Slice::include(const Slice& later) {
    if (later.low.y() < low.y()) {
        low = later.low;
    }
    if (later.high.y() > high.y()) {
        high = later.high;
    }
}

void Envelope::add(double time, double value) {
    if (!std::isfinite(value)) {
        return;
    }
    last_ = {time, value};
    const Slice slice{last_, last_};
    if (empty()) {
        first_ = last_;
        whole_ = slice;
    }
    whole_.include(slice);
    addTo(slices_, slice, width_);
    while (slices_.size() > mostSlices) {
        width_ *= 2;
        slices_ = regrouped(width_);
    }
}

QList<QPointF> Envelope::points(double resolution) const {
    if (empty()) {
        return {};
    }
    QList<QPointF> points{first_};
    const auto extend = [&](const QPointF& point) {
        if (point.x() > points.back().x()) {
            points.push_back(point);
        }
    };
    for (const Slice& slice : regrouped(resolution)) {
        const bool rising = slice.low.x() <= slice.high.x();
        extend(rising ? slice.low : slice.high);
        extend(rising ? slice.high : slice.low);
    }
    extend(last_);
    return points;
}

void Envelope::addTo(std::vector<Slice>& slices, const Slice& slice, double width) {
    if (!slices.empty() &&
        std::floor(slices.back().low.x() / width) == std::floor(slice.low.x() / width)) {
        slices.back().include(slice);
    } else {
        slices.push_back(slice);
    }
}

std::vector<Envelope::Slice> Envelope::regrouped(double width) const {
    std::vector<Slice> wider;
    for (const Slice& slice : slices_) {
        addTo(wider, slice, width);
    }
    return wider;
}

QList<QPointF> straightened(const QList<QPointF>& points, double tolerance) {
    if (points.size() <= 2) {
        return points;
    }
    QList<QPointF> kept{points.front()};
    // The slopes from the last kept point that pass near enough to every point since.
    double least = -infinity;
    double most = infinity;
    for (qsizetype index = 1; index < points.size(); ++index) {
        QPointF reach = points[index] - kept.back();
        if (const double slope = reach.y() / reach.x(); slope < least || slope > most) {
            kept.push_back(points[index - 1]);
            reach = points[index] - kept.back();
            least = -infinity;
            most = infinity;
        }
        least = std::max(least, (reach.y() - tolerance) / reach.x());
        most = std::min(most, (reach.y() + tolerance) / reach.x());
    }
    kept.push_back(points.back());
    return kept;
}

} // namespace polhode::ui
