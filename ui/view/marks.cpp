#include "ui/view/marks.h"

#include "ui/view/joint_marks.h"
#include "ui/view/wires.h"

#include <QCoreApplication>
#include <QLocale>

#include <algorithm>

namespace polhode::ui {
namespace {

/// The scene's strongest force is this long; the others are in proportion, down to the least.
constexpr double longestArrowPixels = 90;
constexpr double shortestArrowPixels = 24;
constexpr double torqueRadiusPixels = 30;
constexpr double arrowWidthPixels = 3;
/// A click this near to a thin part takes it.
constexpr double markReachPixels = 4;

Mark forceMark(const Force& force, const BodySample& body, const Camera& camera, double strongest) {
    const Quat turn = force.frame == ForceFrame::Body ? body.pose.orientation : Quat::Identity();
    const Vec3 point = force.point ? body.pose.toWorld(*force.point) : body.centerOfMass;
    const double pixel = camera.pixelSizeAt(point);
    Mark mark{force.id};
    const auto height = [&](const Vec3& place) { return place.dot(camera.up()); };
    const auto addArrow = [&](std::vector<Vec3> line, const QString& text, const Vec3& vector) {
        // Beside a force's tip, and over a torque's curl.
        const Vec3 place = line.size() == 2 ? line.back() : std::ranges::max(line, {}, height);
        mark.labels.push_back({place, text.arg(QLocale().toString(vector.norm(), 'g', 4))});
        mark.wires.push_back({std::move(line), arrowWidthPixels * pixel, Ink::Force, true, true});
    };
    if (!force.force.isZero(0)) {
        const double pixels =
            std::max(shortestArrowPixels, longestArrowPixels * force.force.norm() / strongest);
        addArrow({point, point + pixels * pixel * (turn * force.force.normalized())},
                 QCoreApplication::translate("Marks", "%1 N"), force.force);
    }
    if (!force.torque.isZero(0)) {
        const Vec3 axis = turn * force.torque.normalized();
        const Vec3 spoke = torqueRadiusPixels * pixel * axis.unitOrthogonal();
        std::vector<Vec3> arc = arcLine(body.centerOfMass, spoke, axis, 1.4 * pi);
        // One long last step, which the arrow's head takes up.
        arc.emplace_back(body.centerOfMass + turnAbout(axis, 1.58 * pi) * spoke);
        addArrow(std::move(arc), QCoreApplication::translate("Marks", "%1 N m"), force.torque);
    }
    return mark;
}

/// The least depth at which a line passes within a click's reach of a pixel, or infinity.
double depthOfLineAt(const std::vector<Vec3>& line, const Camera& camera, const QPointF& pixel) {
    const auto offset = [&](const Vec3& point) {
        const QPointF shift = camera.toScreen(point) - pixel;
        return Vec2(shift.x(), shift.y());
    };
    double least = infinity;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Vec2 from = offset(line[i - 1]);
        const Vec2 step = offset(line[i]) - from;
        const double t = step.isZero() ? 0 : std::clamp(-from.dot(step) / step.dot(step), 0.0, 1.0);
        const double depth = camera.depthOf(line[i - 1] + t * (line[i] - line[i - 1]));
        if ((from + t * step).norm() <= markReachPixels && depth > camera.nearDepth()) {
            least = std::min(least, depth);
        }
    }
    return least;
}

double depthOfPieceAt(const Piece& piece, const Camera& camera, const QPointF& pixel) {
    const Ray ray = camera.rayThrough(pixel);
    if (const auto hit = castRay(ray, piece.shape, piece.pose)) {
        return camera.depthOf(ray.at(hit->distance));
    }
    const auto* bar = std::get_if<Cylinder>(&piece.shape);
    const Vec3 half(0, 0, bar != nullptr ? bar->height / 2 : 0);
    return depthOfLineAt({piece.pose.toWorld(-half), piece.pose.toWorld(half)}, camera, pixel);
}

} // namespace

std::vector<Mark> marksOf(const Frame& frame, const Camera& camera) {
    std::vector<Mark> marks = jointMarks(frame, camera);
    double strongest = 0;
    for (const Force& force : frame.scene->forces) {
        strongest = std::max(strongest, force.force.norm());
    }
    for (const Force& force : frame.scene->forces) {
        if (frame.time >= force.from && frame.time < force.until) {
            marks.push_back(
                forceMark(force, *findById(frame.bodies, force.body), camera, strongest));
        }
    }
    return marks;
}

std::optional<Id> markAt(const Frame& frame, const Camera& camera, const QPointF& pixel,
                         double depth) {
    // In a diagram only the order of drawing counts: a mark lies before or behind all bodies.
    const bool planar = frame.scene->world.planar;
    std::optional<Id> nearest;
    const auto consider = [&](Id id, double own, bool inFront) {
        if (std::isinf(own)) {
            return;
        }
        if (inFront || (planar ? depth == infinity : own < depth)) {
            nearest = id;
            depth = inFront ? -infinity : own;
        }
    };
    for (const Mark& mark : marksOf(frame, camera)) {
        for (const Piece& piece : mark.pieces) {
            consider(mark.id, depthOfPieceAt(piece, camera, pixel), planar && piece.inFront);
        }
        for (const Wire& wire : mark.wires) {
            consider(mark.id, depthOfLineAt(wire.points, camera, pixel), wire.onTop);
        }
    }
    return nearest;
}

} // namespace polhode::ui
