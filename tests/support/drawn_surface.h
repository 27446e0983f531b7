#pragma once

#include "physics/geometry/bounds_tree.h"
#include "physics/geometry/closest_points.h"
#include "physics/geometry/contact/transform.h"
#include "physics/shapes/shapes.h"

namespace polhode::test {

/// Measures a shape by the triangles that draw it, with none of the contact code.
class DrawnSurface {
public:
    /// Distances are measured up to this (m).
    static constexpr double farthest = 0.003;

    explicit DrawnSurface(const Shape& shape) {
        constexpr int segments = 96;
        const TriangleMesh mesh = tessellate(shape, segments);
        std::vector<Bounds> boxes;
        for (const auto& [a, b, c] : mesh.triangles) {
            const Corners& corners = triangles_.emplace_back(Corners{
                mesh.vertices[a].position, mesh.vertices[b].position, mesh.vertices[c].position});
            boxes.push_back(Bounds(corners[0]).extend(corners[1]).extend(corners[2]));
        }
        tree_.build(boxes);
    }

    double distanceTo(const Vec3& point) const {
        double least = farthest;
        tree_.forEachOverlap(widened(Bounds(point), farthest), [&](int t) {
            const auto& [a, b, c] = triangles_[t];
            if (barycentricOfProjection(a, b, c, point)) {
                least = std::min(least, std::abs((b - a).cross(c - a).normalized().dot(point - a)));
            }
            for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
                const Vec3 foot = from + closestFractionOnSegment(from, to, point) * (to - from);
                least = std::min(least, (foot - point).norm());
            }
        });
        return least;
    }

    /// How far the edges of another surface, at `place` in this one's frame, pass through this one.
    double depthOf(const DrawnSurface& other, const Transform& place) const {
        double deepest = 0;
        for (const Corners& corners : other.triangles_) {
            for (std::size_t i = 0; i < 3; ++i) {
                deepest = std::max(deepest, depthOfEdge(place.toWorld(corners[i]),
                                                        place.toWorld(corners[(i + 1) % 3])));
            }
        }
        return deepest;
    }

private:
    using Corners = std::array<Vec3, 3>;

    /// The crossings cut an edge into runs on alternate sides. The shallower side is the overlap,
    /// so this serves for a sheet too.
    double depthOfEdge(const Vec3& from, const Vec3& to) const {
        std::vector<double> cuts{0, 1};
        tree_.forEachOverlap(Bounds(from).extend(to), [&](int t) {
            const auto& [a, b, c] = triangles_[t];
            const Vec3 normal = (b - a).cross(c - a);
            const double share = normal.dot(a - from) / normal.dot(to - from);
            if (share > 0 && share < 1 &&
                barycentricOfProjection(a, b, c, from + share * (to - from))) {
                cuts.push_back(share);
            }
        });
        std::ranges::sort(cuts);
        constexpr double sameCut = 1e-9; // where triangles meet, or faces coincide
        cuts.erase(
            std::ranges::unique(cuts, [](double p, double q) { return q - p < sameCut; }).begin(),
            cuts.end());
        std::array<double, 2> depths{};
        for (std::size_t i = 1; cuts.size() > 2 && i < cuts.size(); ++i) {
            for (const double along : {0.0, 0.5, 1.0}) {
                const Vec3 point = from + std::lerp(cuts[i - 1], cuts[i], along) * (to - from);
                depths[i % 2] = std::max(depths[i % 2], distanceTo(point));
            }
        }
        return std::min(depths[0], depths[1]);
    }

    std::vector<Corners> triangles_;
    BoundsTree tree_;
};

} // namespace polhode::test
