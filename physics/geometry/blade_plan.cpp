#include "physics/geometry/blade_plan.h"

#include "physics/geometry/memo.h"

#include <algorithm>

namespace polhode {
namespace {

/// Sides in a full turn. A rim of 25 mm is then within 0.015 mm of its curve, finer than a print.
constexpr int rimSides = 96;
/// The hole seldom touches anything, and each of its sides costs a convex piece.
constexpr int boreSides = 36;

/// The edge once through, from the point that is nearest to the axis to that of the next blade.
std::vector<Vec2> edgeFromRoot(const Bladed& shape) {
    if (shape.depth == 0) { // a hook would lie along the circle, and so across itself
        return {Vec2::Zero(), Vec2::UnitX()};
    }
    const std::size_t count = shape.edge.size();
    const auto root = static_cast<std::size_t>(
        std::ranges::min_element(shape.edge, {}, [](const Vec2& p) { return p.y(); }) -
        shape.edge.begin());
    std::vector<Vec2> edge;
    for (std::size_t i = root; i <= root + count; ++i) {
        const Vec2 point = shape.edge[i % count] + Vec2(i < count ? 0 : 1, 0);
        // Along one radius or one circle, only the ends count. A spike there has no width.
        while (edge.size() > 1 && (edge.back().array() == point.array() &&
                                   edge[edge.size() - 2].array() == point.array())
                                      .any()) {
            edge.pop_back();
        }
        if (edge.empty() || edge.back() != point) {
            edge.push_back(point);
        }
    }
    return edge;
}

int sidesBetween(const Vec2& from, const Vec2& to, const Bladed& shape) {
    const double sides = std::abs(to.x() - from.x()) * rimSides / shape.blades;
    return std::max(1, static_cast<int>(std::ceil(sides)));
}

BladePlan drawPlan(const Bladed& shape) {
    const std::vector<Vec2> edge = edgeFromRoot(shape);
    BladePlan plan{.blades = shape.blades};
    for (int blade = 0; blade < shape.blades; ++blade) {
        for (std::size_t i = 1; i < edge.size(); ++i) {
            const int sides = sidesBetween(edge[i - 1], edge[i], shape);
            for (int side = 0; side < sides; ++side) {
                const Vec2 point = edge[i - 1] + (edge[i] - edge[i - 1]) * side / sides;
                plan.rim.push_back(placeOnBlade(shape, point + Vec2(blade, 0)));
            }
        }
    }
    const int sides = shape.blades * ((boreSides + shape.blades - 1) / shape.blades);
    for (int side = 0; shape.bore > 0 && side < sides; ++side) {
        plan.bore.emplace_back(planeRotation(2 * pi * side / sides) *
                               (shape.bore * plan.rim.front().normalized()));
    }
    return plan;
}

} // namespace

Polygon BladePlan::sector(int blade) const {
    const auto shareOf = [&](const Polygon& ring) {
        const std::size_t sides = ring.size() / blades;
        Polygon share;
        for (std::size_t i = 0; i <= sides; ++i) {
            share.push_back(ring[(blade * sides + i) % ring.size()]);
        }
        return share;
    };
    Polygon corners = shareOf(rim);
    const Polygon inner = bore.empty() ? Polygon{Vec2::Zero()} : shareOf(bore);
    corners.insert(corners.end(), inner.rbegin(), inner.rend());
    return corners;
}

Vec2 placeOnBlade(const Bladed& shape, const Vec2& point) {
    const double azimuth = 2 * pi * point.x() / shape.blades;
    return (shape.radius - shape.depth * (1 - point.y())) *
           Vec2(math::cos(azimuth), math::sin(azimuth));
}

std::size_t rimCornersOf(const Bladed& shape) {
    const std::vector<Vec2> edge = edgeFromRoot(shape);
    std::size_t corners = 0;
    for (std::size_t i = 1; i < edge.size(); ++i) {
        corners += sidesBetween(edge[i - 1], edge[i], shape);
    }
    return corners * shape.blades;
}

std::shared_ptr<const BladePlan> planOf(const Bladed& shape) {
    std::vector<Vec2> key = shape.edge;
    key.insert(key.end(), {Vec2(shape.blades, shape.radius), Vec2(shape.depth, shape.bore)});
    static Memo<BladePlan> plans;
    return plans.get(std::span<const Vec2>(key), [&] { return drawPlan(shape); });
}

} // namespace polhode
