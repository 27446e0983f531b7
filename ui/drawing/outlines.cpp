#include "ui/drawing/outlines.h"

#include "physics/geometry/polygon.h"

namespace polhode::ui {

namespace {

/// Of the least bend that counts as a corner.
constexpr double cornerCosine = 0.9;

} // namespace

std::vector<Polyline> brokenAtCorners(const Polyline& line) {
    std::vector<Polyline> runs;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Vec3 step = (line[i] - line[i - 1]).normalized();
        if (i == 1 || step.dot((line[i - 1] - line[i - 2]).normalized()) < cornerCosine) {
            runs.push_back({line[i - 1]});
        }
        runs.back().push_back(line[i]);
    }
    return runs;
}

Polyline closedLine(const std::vector<Vec2>& corners, const Vec3& across) {
    Polyline line;
    for (std::size_t i = 0; i <= corners.size(); ++i) {
        const Vec2& corner = corners[i % corners.size()];
        line.emplace_back(corner.x() * across + corner.y() * Vec3::UnitZ());
    }
    return line;
}

Polyline convexOutlineOf(const TriangleMesh& mesh, const Quat& orientation) {
    Polygon points;
    for (const TriangleMesh::Vertex& vertex : mesh.vertices) {
        const Vec3 point = orientation * vertex.position;
        points.emplace_back(point.x(), point.z());
    }
    const Polygon corners = points.empty() ? points : tidyPolygon(convexOutline(points));
    if (corners.empty()) {
        return {};
    }
    Polyline outline = closedLine(corners, Vec3::UnitX());
    for (Vec3& point : outline) {
        point = orientation.conjugate() * point;
    }
    return outline;
}

} // namespace polhode::ui
