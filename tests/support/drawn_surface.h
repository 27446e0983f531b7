#pragma once

#include "physics/geometry/bounds_tree.h"
#include "physics/geometry/closed_mesh.h"
#include "physics/geometry/closest_points.h"
#include "physics/geometry/contact/transform.h"
#include "physics/geometry/mesh_data.h"
#include "physics/shapes/shapes.h"

namespace polhode::test {

/// Measures a shape by the triangles that draw it, with none of the contact code.
class DrawnSurface {
public:
    /// Distances are measured up to this (m).
    static constexpr double farthest = 0.003;

    explicit DrawnSurface(const Shape& shape) {
        constexpr int segments = 64;
        const TriangleMesh mesh = tessellate(shape, segments);
        std::vector<Bounds> boxes;
        for (const auto& [a, b, c] : mesh.triangles) {
            const Corners& corners = triangles_.emplace_back(Corners{
                mesh.vertices[a].position, mesh.vertices[b].position, mesh.vertices[c].position});
            boxes.push_back(Bounds(corners[0]).extend(corners[1]).extend(corners[2]));
        }
        tree_.build(boxes);
        bounds_ = mesh.bounds();
        if (const auto* model = std::get_if<Mesh>(&shape)) {
            findBorder(*model->data);
        }
    }

    double distanceTo(const Vec3& point) const {
        double least = farthest;
        tree_.forEachOverlap(widened(Bounds(point), farthest), [&](int t) {
            const auto& [a, b, c] = triangles_[t];
            if (barycentricOfProjection(a, b, c, point)) {
                least = std::min(least, std::abs((b - a).cross(c - a).normalized().dot(point - a)));
            }
            for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
                least = std::min(least, distanceToEdge(point, from, to));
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

    static double distanceToEdge(const Vec3& point, const Vec3& from, const Vec3& to) {
        return (from + closestFractionOnSegment(from, to, point) * (to - from) - point).norm();
    }

    void findBorder(const MeshData& data) {
        const auto neighbours = neighboursOf(data.triangles);
        for (std::size_t t = 0; t < neighbours.size(); ++t) {
            for (std::size_t i = 0; i < 3; ++i) {
                if (neighbours[t][i] < 0) {
                    border_.emplace_back(data.vertices[data.triangles[t][i]],
                                         data.vertices[data.triangles[t][(i + 1) % 3]]);
                }
            }
        }
    }

    /// The crossings cut an edge into runs on alternate sides. The shallower side is the overlap,
    /// so this serves for a sheet too. An edge can also leave a sheet over its border.
    double depthOfEdge(const Vec3& from, const Vec3& to) const {
        if (!bounds_.intersects(Bounds(from).extend(to))) {
            return 0;
        }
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
        if (cuts.size() == 2) {
            return 0;
        }
        std::ranges::sort(cuts);
        double fromBorder = infinity;
        for (const double cut : std::span(cuts).subspan(1, cuts.size() - 2)) {
            for (const auto& [a, b] : border_) {
                fromBorder = std::min(fromBorder, distanceToEdge(from + cut * (to - from), a, b));
            }
        }
        std::array<double, 2> depths{};
        for (std::size_t i = 1; i < cuts.size(); ++i) {
            for (const double along : {0.0, 0.5, 1.0}) {
                const Vec3 point = from + std::lerp(cuts[i - 1], cuts[i], along) * (to - from);
                depths[i % 2] = std::max(depths[i % 2], distanceTo(point));
            }
        }
        return std::min({depths[0], depths[1], fromBorder});
    }

    std::vector<Corners> triangles_;
    std::vector<std::pair<Vec3, Vec3>> border_;
    BoundsTree tree_;
    Bounds bounds_;
};

} // namespace polhode::test
