#include "ui/charts/plot/path.h"

#include <QLineF>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

namespace polhode::ui {

namespace {

/// In pixels: long enough to leave the pixel that it starts in.
constexpr double shortestStroke = 2;

/// Narrows `shares` to the part of a line that lies from `low` to `high` along one axis.
void narrowShares(Interval& shares, double start, double reach, double low, double high) {
    if (reach != 0) {
        const double first = (low - start) / reach;
        const double second = (high - start) / reach;
        shares = {std::max(shares.low, std::min(first, second)),
                  std::min(shares.high, std::max(first, second))};
    } else if (start < low || start > high) {
        shares = {};
    }
}

std::optional<QLineF> partWithin(const QLineF& line, const QRectF& area) {
    Interval shares{0, 1};
    narrowShares(shares, line.x1(), line.dx(), area.left(), area.right());
    narrowShares(shares, line.y1(), line.dy(), area.top(), area.bottom());
    if (shares.empty()) {
        return std::nullopt;
    }
    return QLineF(line.pointAt(shares.low), line.pointAt(shares.high));
}

/// Which pixels of an area have been drawn on.
class InkedPixels {
public:
    explicit InkedPixels(const QRectF& area)
        : corner_(area.topLeft() - QPointF(1, 1)),
          columns_(static_cast<std::size_t>(area.width()) + 3),
          inked_(columns_ * (static_cast<std::size_t>(area.height()) + 3)) {}

    /// Whether this line within the area inks any more.
    bool add(const QLineF& line) {
        const int steps = 1 + static_cast<int>(std::max(std::abs(line.dx()), std::abs(line.dy())));
        const QPointF stride = (line.p2() - line.p1()) / steps;
        QPointF at = line.p1() - corner_;
        bool fresh = false;
        for (int step = 0; step <= steps; ++step, at += stride) {
            const std::size_t pixel =
                static_cast<std::size_t>(at.y()) * columns_ + static_cast<std::size_t>(at.x());
            fresh = std::exchange(inked_[pixel], 1) == 0 || fresh;
        }
        return fresh;
    }

private:
    QPointF corner_;
    std::size_t columns_;
    std::vector<std::uint8_t> inked_;
};

} // namespace

void Path::add(double time, double across, double value) {
    if (!std::isfinite(across) || !std::isfinite(value)) {
        return;
    }
    if (points_.size() == mostPoints) {
        points_.erase(points_.begin(), points_.begin() + mostPoints / 4);
    }
    points_.push_back({time, {across, value}});
    across_.include(across);
    values_.include(value);
    if (value != 0) {
        magnitudes_.include(std::abs(value));
    }
}

QList<QPolygonF> Path::strokes(const ToPixel& toPixel, const QRectF& area) const {
    QList<QPolygonF> pieces;
    if (points_.empty() || area.isEmpty()) {
        return pieces;
    }
    InkedPixels inked(area);
    QPointF from = toPixel(points_.front().at);
    for (const Point& point : points_) {
        const QPointF to = toPixel(point.at);
        if ((to - from).manhattanLength() < shortestStroke && &point != &points_.back()) {
            continue;
        }
        const std::optional<QLineF> stroke = partWithin({std::exchange(from, to), to}, area);
        if (stroke && inked.add(*stroke)) {
            if (pieces.empty() || pieces.back().back() != stroke->p1()) {
                pieces.emplace_back().append(stroke->p1());
            }
            pieces.back().append(stroke->p2());
        }
    }
    return pieces;
}

} // namespace polhode::ui
