#include "ui/workshop/blade_edits.h"

#include "physics/geometry/blade_plan.h"

#include <algorithm>

namespace polhode::ui {
namespace {

/// Sizes come in tenths of a millimetre, and the edge's shares in thousandths.
constexpr double drawnStepsInMetre = 1e4;
constexpr double drawnStepsInShare = 1e3;
/// The thinnest wall (m) that the mouse leaves round the hole, or round the axis.
constexpr double thinnestHub = 0.001;
/// A stroke fills at most this share of its arc, so that it stays clear of the next blade.
constexpr double fullestArc = 0.98;
/// A stroke of up to this many arcs was meant for one, and is narrowed to fit.
constexpr double mostOverdrawnArcs = 1.3;

/// Points as (azimuth, radius). The azimuths run on past a full turn.
using PolarLine = std::vector<Vec2>;

double arcOf(const Bladed& shape) {
    return 2 * pi / shape.blades;
}

PolarLine polarEdgeOf(const Bladed& shape) {
    PolarLine line;
    for (const Vec2& point : shape.edge) {
        line.emplace_back(point.x() * arcOf(shape), placeOnBlade(shape, point).norm());
    }
    return line;
}

/// Its azimuth is the one nearest to `about`, among those that are a whole `period` apart.
Vec2 polarOf(const Vec2& place, double about, double period = 2 * pi) {
    return {about + std::remainder(std::atan2(place.y(), place.x()) - about, period), place.norm()};
}

Eigen::AlignedBox2d polarBoundsOf(const PolarLine& line) {
    Eigen::AlignedBox2d box;
    for (const Vec2& point : line) {
        box.extend(point);
    }
    return box;
}

Bladed withPolarEdge(Bladed shape, PolarLine line) {
    const auto rounded = [](double value, double steps) {
        return std::round(value * steps) / steps;
    };
    for (Vec2& point : line) {
        point.y() = std::max(point.y(), shape.bore + thinnestHub);
    }
    const Eigen::AlignedBox2d box = polarBoundsOf(line);
    shape.radius = rounded(box.max().y(), drawnStepsInMetre);
    shape.depth = rounded(box.sizes().y(), drawnStepsInMetre);
    const double blade = std::floor(box.center().x() / arcOf(shape));
    shape.edge.clear();
    for (const Vec2& point : line) {
        const double out = shape.depth > 0 ? (point.y() - box.min().y()) / box.sizes().y() : 1;
        shape.edge.emplace_back(rounded(point.x() / arcOf(shape) - blade, drawnStepsInShare),
                                rounded(out, drawnStepsInShare));
    }
    return shape;
}

/// From a point to the spiral between two others (m).
double distanceFromSide(const Vec2& point, const Vec2& from, const Vec2& to) {
    const Vec2 toMetres(point.y(), 1);
    const Vec2 side = (to - from).cwiseProduct(toMetres);
    const Vec2 offset = (point - from).cwiseProduct(toMetres);
    const double along = side.isZero(0) ? 0 : offset.dot(side) / side.squaredNorm();
    return (offset - std::clamp(along, 0.0, 1.0) * side).norm();
}

/// Douglas and Peucker's: adds the points after the first that the line cannot do without.
void addNeededPoints(std::span<const Vec2> line, double tolerance, PolarLine& kept) {
    const auto miss = [&](const Vec2& p) { return distanceFromSide(p, line.front(), line.back()); };
    const auto farthest = std::ranges::max_element(line, {}, miss);
    if (miss(*farthest) > tolerance) {
        addNeededPoints({line.begin(), farthest + 1}, tolerance, kept);
        addNeededPoints({farthest, line.end()}, tolerance, kept);
    } else {
        kept.push_back(line.back());
    }
}

} // namespace

Bladed startingBlades(const TopPart& part, int blades) {
    constexpr double depthShare = 0.2;
    const auto inSteps = [](double size) {
        return std::max(1.0, std::round(size * drawnStepsInMetre)) / drawnStepsInMetre;
    };
    const double radius = inSteps(radiusOf(part));
    return {.blades = std::max(blades, 1),
            .radius = radius,
            .depth = std::floor(depthShare * radius * drawnStepsInMetre) / drawnStepsInMetre,
            .height = inSteps(heightOf(part)),
            .edge = {{0, 0}, {0.5, 0.7}, {0.9, 1}}};
}

Bladed withPointMoved(const Bladed& shape, std::size_t point, const Vec2& place) {
    PolarLine line = polarEdgeOf(shape);
    line.at(point) = polarOf(place, line[point].x());
    return withPolarEdge(shape, line);
}

Bladed withPointAdded(const Bladed& shape, const Vec2& place) {
    PolarLine line = polarEdgeOf(shape);
    std::size_t nearest = 0;
    Vec2 added = Vec2::Zero();
    double least = infinity;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Vec2 next = i + 1 < line.size() ? line[i + 1] : line[0] + Vec2(arcOf(shape), 0);
        const Vec2 point = polarOf(place, (line[i].x() + next.x()) / 2, arcOf(shape));
        if (const double distance = distanceFromSide(point, line[i], next); distance < least) {
            std::tie(nearest, added, least) = std::tuple(i, point, distance);
        }
    }
    line.insert(line.begin() + static_cast<std::ptrdiff_t>(nearest) + 1, added);
    return withPolarEdge(shape, line);
}

Bladed withPointRemoved(const Bladed& shape, std::size_t point) {
    PolarLine line = polarEdgeOf(shape);
    if (line.size() > 1) {
        line.erase(line.begin() + static_cast<std::ptrdiff_t>(point));
    }
    return withPolarEdge(shape, line);
}

Bladed withEdgeDrawn(const Bladed& shape, std::span<const Vec2> stroke, double tolerance) {
    PolarLine drawn;
    for (const Vec2& place : stroke) {
        drawn.push_back(polarOf(place, drawn.empty() ? 0 : drawn.back().x()));
    }
    if (drawn.back().x() < drawn.front().x()) {
        std::ranges::reverse(drawn);
    }
    PolarLine line{drawn.front()};
    addNeededPoints(drawn, tolerance, line);

    Bladed result = shape;
    const Eigen::AlignedBox2d box = polarBoundsOf(line);
    const double span = box.sizes().x();
    if (span > mostOverdrawnArcs * arcOf(shape)) {
        result.blades = std::max(1, static_cast<int>(std::lround(2 * pi / span)));
    }
    const double narrowing = std::min(1.0, fullestArc * arcOf(result) / span);
    for (Vec2& point : line) {
        point.x() = std::lerp(box.center().x(), point.x(), narrowing);
    }
    return withPolarEdge(result, line);
}

Bladed mirrored(Bladed shape) {
    std::ranges::reverse(shape.edge);
    for (Vec2& point : shape.edge) {
        point.x() = 1 - point.x();
    }
    return shape;
}

} // namespace polhode::ui
