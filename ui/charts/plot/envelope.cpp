#include "ui/charts/plot/envelope.h"

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

constexpr std::size_t blockSize = 8;

QPointF pointBetween(const QPointF& from, const QPointF& to, double x) {
    return {x, std::lerp(from.y(), to.y(), (x - from.x()) / (to.x() - from.x()))};
}

} // namespace

Envelope::Envelope(std::shared_ptr<const Series> finished) : finished_(std::move(finished)) {
    completeLevels();
}

void Envelope::add(double time, double value) {
    if (!std::isfinite(value)) {
        return;
    }
    grown_.add(time, value);
    if (grown_.size() > mostPoints) {
        thin();
    } else if (grown_.size() % blockSize == 0) {
        completeLevels();
    }
}

Interval Envelope::times() const {
    return series().empty() ? Interval() : Interval{series().x.front(), series().x.back()};
}

std::size_t Envelope::countWithin(const Interval& range) const {
    const auto [begin, end] = indicesOf(range);
    return end - begin;
}

QList<QPointF> Envelope::points(const Interval& range, int columns) const {
    const Series& all = series();
    const auto [begin, end] = indicesOf(range);
    QList<QPointF> line;
    std::size_t untaken = 0;
    const auto take = [&](std::size_t index) {
        if (index >= untaken && index < all.size()) {
            line.emplace_back(all.x[index], all.y[index]);
            untaken = index + 1;
        }
    };
    take(std::max<std::size_t>(begin, 1) - 1);
    take(begin);
    const bool few = std::cmp_less_equal(end - begin, 2 * columns);
    const double slice = range.width() / columns;
    const double* times = all.x.data();
    for (std::size_t first = begin, next = 0; first < end; first = next) {
        next = first + 1;
        if (!few) {
            // Slices lie at multiples of their width, so that panning does not make them shimmer.
            const double edge = (std::floor(times[first] / slice) + 1) * slice;
            next =
                static_cast<std::size_t>(std::lower_bound(times + next, times + end, edge) - times);
        }
        const Extremes extremes = extremesOf(first, next);
        take(std::min(extremes.low, extremes.high));
        take(std::max(extremes.low, extremes.high));
    }
    take(end - 1);
    take(end);
    return line;
}

std::pair<std::size_t, std::size_t> Envelope::indicesOf(const Interval& range) const {
    const std::vector<double>& times = series().x;
    const auto first = std::ranges::lower_bound(times, range.low);
    return {first - times.begin(),
            std::upper_bound(first, times.end(), range.high) - times.begin()};
}

/// The blocks of level 0 are single points.
void Envelope::takeBlock(Extremes& extremes, std::size_t level, std::size_t block) const {
    const double* values = series().y.data();
    const Extremes other = level == 0 ? Extremes{block, block} : levels_[level - 1][block];
    if (values[other.low] < values[extremes.low]) {
        extremes.low = other.low;
    }
    if (values[other.high] > values[extremes.high]) {
        extremes.high = other.high;
    }
}

Envelope::Extremes Envelope::extremesOf(std::size_t begin, std::size_t end) const {
    Extremes extremes{begin, begin};
    // The ragged ends are taken at each level, and what lies between them at the next.
    for (std::size_t level = 0; begin < end; ++level, begin /= blockSize, end /= blockSize) {
        while (begin < end && begin % blockSize != 0) {
            takeBlock(extremes, level, begin++);
        }
        while (begin < end && end % blockSize != 0) {
            takeBlock(extremes, level, --end);
        }
    }
    return extremes;
}

void Envelope::completeLevels() {
    std::size_t span = blockSize;
    for (std::size_t level = 0; span <= series().size(); ++level, span *= blockSize) {
        levels_.resize(std::max(levels_.size(), level + 1));
        for (std::size_t block = levels_[level].size(); block < series().size() / span; ++block) {
            Extremes extremes{block * span, block * span};
            for (std::size_t part = 0; part < blockSize; ++part) {
                takeBlock(extremes, level, block * blockSize + part);
            }
            levels_[level].push_back(extremes);
        }
    }
}

void Envelope::thin() {
    // The newest quarter stays whole, and the rest shrinks to another quarter.
    const std::size_t lastOld = mostPoints / 4 * 3;
    Series thinned;
    for (const QPointF& point : points({grown_.x.front(), grown_.x[lastOld]}, mostPoints / 8)) {
        thinned.add(point.x(), point.y());
    }
    for (std::size_t index = lastOld; index < grown_.size(); ++index) {
        if (grown_.x[index] > thinned.x.back()) {
            thinned.add(grown_.x[index], grown_.y[index]);
        }
    }
    grown_ = std::move(thinned);
    levels_.clear();
    completeLevels();
}

QList<QPointF> cutTo(QList<QPointF> points, const Interval& range) {
    if (points.empty() || points.back().x() < range.low || points.front().x() > range.high) {
        return {};
    }
    while (points.front().x() < range.low) {
        if (points[1].x() <= range.low) {
            points.removeFirst();
        } else {
            points.front() = pointBetween(points[0], points[1], range.low);
        }
    }
    while (points.back().x() > range.high) {
        const QPointF before = points[points.size() - 2];
        if (before.x() >= range.high) {
            points.removeLast();
        } else {
            points.back() = pointBetween(before, points.back(), range.high);
        }
    }
    return points;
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
