#include "ui/view/diagram.h"

#include "physics/geometry/bowl_surface.h"
#include "physics/geometry/polygon.h"
#include "physics/geometry/tessellate.h"
#include "ui/view/theme.h"

#include <algorithm>
#include <array>

namespace polhode::ui {
namespace {

constexpr int edgeSegments = 48;
/// Well over the distance by which strokes are lifted, so that a sheet hides the edges behind it.
constexpr double sheetGapPixels = 6;
/// Thin enough to turn every normal to the eye.
constexpr double flatShare = 1e-4;
/// An axis within a degree of y counts as along it.
constexpr double alongCosine = 0.9998;
/// A stroke thins where it bends by more than this, so it is broken there.
constexpr double cornerCosine = 0.9;
/// How bright a face is drawn when it is turned to the eye. Fills are raised to make up for it.
constexpr float faceOnLight = 0.81F;

Prism bowlSection(const Bowl& bowl) {
    const BowlSurface surface(bowl);
    const double radius = surface.radius();
    const double floor = -radius / 50;
    Prism section{{{-radius, floor}, {radius, floor}}, radius};
    for (int i = edgeSegments; i >= -edgeSegments; i -= 2) {
        const double x = radius * i / edgeSegments;
        section.outline.emplace_back(x, surface.height(std::abs(x)));
    }
    return section;
}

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

/// From (x, z) pairs, with x along `across`.
Polyline closedLine(const std::vector<Vec2>& corners, const Vec3& across) {
    Polyline line;
    for (std::size_t i = 0; i <= corners.size(); ++i) {
        const Vec2& corner = corners[i % corners.size()];
        line.emplace_back(corner.x() * across + corner.y() * Vec3::UnitZ());
    }
    return line;
}

/// The convex outline of a mesh seen along y. It ends where it starts.
Polyline silhouetteOf(const TriangleMesh& mesh, const Quat& orientation) {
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

Polyline outlineSeen(const Shape& shape, const Quat& orientation) {
    const Vec3 sight = orientation.conjugate() * Vec3::UnitY();
    if (const auto* segment = std::get_if<Segment>(&shape)) {
        return {segment->from, segment->to};
    }
    if (const auto* prism = std::get_if<Prism>(&shape);
        prism && std::abs(sight.y()) > alongCosine) {
        return closedLine(prism->outline, Vec3::UnitX());
    }
    const auto* lathe = std::get_if<Lathe>(&shape);
    if (lathe != nullptr && sight.head<2>().norm() > alongCosine) {
        std::vector<Vec2> corners = lathe->profile;
        for (std::size_t i = corners.size() - 2; i > 0; --i) {
            corners.emplace_back(-lathe->profile[i].x(), lathe->profile[i].y());
        }
        return closedLine(corners, sight.cross(Vec3::UnitZ()).normalized());
    }
    // A model may be hollow, and its hull would then mislead.
    return std::holds_alternative<Mesh>(shape)
               ? Polyline()
               : silhouetteOf(tessellate(shape, edgeSegments), orientation);
}

} // namespace

CompoundPart sectionOf(const Shape& shape, const Quat& orientation) {
    if (const auto* sphere = std::get_if<Sphere>(&shape)) {
        const Quat faceOn = turnAbout(Vec3::UnitX(), pi / 2);
        const bool upright = std::abs((orientation * Vec3::UnitY()).y()) > alongCosine;
        return {Cylinder{sphere->radius, sphere->radius},
                {Vec3::Zero(), upright ? faceOn : orientation.conjugate() * faceOn}};
    }
    const auto* bowl = std::get_if<Bowl>(&shape);
    return {bowl != nullptr ? Shape(bowlSection(*bowl)) : shape, {}};
}

std::vector<Polyline> edgesOf(const Shape& shape, const Quat& orientation, bool marked) {
    std::vector<Polyline> edges;
    if (const auto* compound = std::get_if<Compound>(&shape)) {
        for (const auto& [part, pose] : compound->parts) {
            for (Polyline edge : edgesOf(part, orientation * pose.orientation, marked)) {
                for (Vec3& point : edge) {
                    point = pose.toWorld(point);
                }
                edges.push_back(std::move(edge));
            }
        }
        return edges;
    }
    edges = brokenAtCorners(outlineSeen(shape, orientation));
    const auto* wheel = std::get_if<Cylinder>(&shape);
    if (marked && wheel != nullptr && std::abs((orientation * Vec3::UnitZ()).y()) > alongCosine) {
        edges.push_back({Vec3::Zero(), wheel->radius * Vec3::UnitX()});
    }
    return edges;
}

double sheetDepth(int sheet, const Camera& camera) {
    return -sheet * sheetGapPixels * camera.pixelSizeAt(camera.settings().target);
}

void flatten(Solid& solid, double sheetY) {
    Eigen::Index axis = 0;
    const Vec3 sight = solid.pose.orientation.conjugate() * Vec3::UnitY();
    if (sight.cwiseAbs().maxCoeff(&axis) > alongCosine) {
        solid.scale[axis] *= flatShare;
    }
    solid.pose.position.y() = sheetY;
    solid.pattern = solid.pattern == Pattern::Blades ? Pattern::Blades : Pattern::Plain;
    solid.finish = {0, 0};
    const QColor fill = blended(solid.color, Qt::white, 0.25F);
    solid.color = QColor::fromRgbF(fill.redF() / faceOnLight, fill.greenF() / faceOnLight,
                                   fill.blueF() / faceOnLight, fill.alphaF());
}

void addEdges(DrawList& list, std::span<const Polyline> edges, const Pose& pose, double sheetY,
              const Stroke& like) {
    for (const Polyline& edge : edges) {
        Stroke& stroke = list.strokes.emplace_back(like);
        stroke.points.reserve(edge.size());
        for (const Vec3& point : edge) {
            stroke.points.push_back(pose.toWorld(point));
            stroke.points.back().y() = sheetY;
        }
    }
}

} // namespace polhode::ui
