#include "ui/tools/create/outline_tool.h"

#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/kit/plot/scale.h"
#include "ui/tools/create/freehand.h"
#include "ui/view/scene_view.h"

#include <QKeyEvent>
#include <QLineF>
#include <QMouseEvent>
#include <QWindow>

#include <algorithm>
#include <utility>

namespace polhode::ui {
namespace {

/// A click this near to a point of the outline is on it.
constexpr double outlinePointPixels = 7;
/// A shorter stroke is a click that slipped.
constexpr double leastStrokePixels = 20;

Eigen::AlignedBox2d extentOf(const std::vector<Vec2>& points) {
    Eigen::AlignedBox2d box;
    for (const Vec2& point : points) {
        box.extend(point);
    }
    return box;
}

/// On one side of the axis, and brought back to it.
std::vector<Vec2> profileFrom(std::vector<Vec2> points) {
    for (Vec2& point : points) {
        point.x() = std::abs(point.x());
    }
    if (const Vec2 last = points.back(); last.x() > 0) {
        points.emplace_back(0, last.y());
    }
    return points;
}

} // namespace

ToolInfo OutlineTool::info() const {
    const QString keys = tr("Enter ends, Backspace takes one back, Ctrl snaps, Esc cancels.");
    if (solid_ == Solid::Lathe) {
        return {"tool-lathe", tr("Lathe"), "", tr("Click the axis, then up one side.") + ' ' + keys,
                true};
    }
    if (solid_ == Solid::Ribbon) {
        return {"tool-ribbon", tr("Smooth Curve"), "",
                tr("Draw a half-pipe or a loop, or click its points.") + ' ' + keys, true};
    }
    return {"tool-polygon", tr("Polygon"), "", tr("Click each corner.") + ' ' + keys, true};
}

void OutlineTool::press(const Pointer& pointer) {
    opening_ = points_.empty();
    if (opening_) {
        const auto frame = document().run().frame();
        const Camera& camera = view().camera();
        const Spot spot = nearSpotAt(*frame, camera, pointer.position);
        plane_ = {onGrid(spot, snapStep(pointer)).point,
                  headingOf(acrossDirection(*frame, camera))};
        points_ = {Vec2::Zero()};
        stroke_.clear();
        view().installEventFilter(this);
        view().surface()->installEventFilter(this);
    }
    drag(pointer);
}

void OutlineTool::drag(const Pointer& pointer) {
    if (opening_ && solid_ == Solid::Ribbon) {
        stroke_.push_back(onPlaneAt(pointer));
    }
    CreateTool::drag(pointer);
}

CreateTool::Draft OutlineTool::draftAt(const Pointer& pointer) const {
    if (points_.empty()) {
        return {};
    }
    if (const std::vector<Vec2> drawn = strokePoints(); !drawn.empty()) {
        return draftOf(drawn);
    }
    std::vector<Vec2> points = points_;
    if (const auto next = pointAt(pointer)) {
        points.push_back(*next);
    }
    return draftOf(points);
}

void OutlineTool::release(const Pointer& pointer) {
    drag(pointer);
    std::vector<Vec2> drawn = strokePoints();
    const bool opened = std::exchange(opening_, false);
    if (points_.empty()) {
        return;
    }
    if (!drawn.empty()) {
        points_ = std::move(drawn);
        finish();
    } else if (const auto next = pointAt(pointer)) {
        if ((!opened || (pointer.dragged && solid_ != Solid::Ribbon)) && *next != points_.back()) {
            points_.push_back(*next);
        }
        preview(draftOf(points_));
    } else if (!opened) {
        finish();
    }
}

void OutlineTool::cancel() {
    points_.clear();
    opening_ = false;
    view().removeEventFilter(this);
    if (QWindow* surface = view().surface()) {
        surface->removeEventFilter(this);
    }
    CreateTool::cancel();
}

std::optional<Vec2> OutlineTool::pointAt(const Pointer& pointer) const {
    const Camera& camera = view().camera();
    for (const Vec2& end : {points_.front(), points_.back()}) {
        if (QLineF(camera.toScreen(inWorld(end)), pointer.position).length() < outlinePointPixels) {
            return {};
        }
    }
    const Vec3 local = onPlaneAt(pointer);
    // Finer than a pixel, digits mean nothing.
    const double pixel = camera.pixelSizeAt(plane_.position);
    const double step = snaps(pointer) ? placingStep(camera) : nearestRoundLength(pixel);
    const bool onAxis = solid_ == Solid::Lathe && std::abs(local.x()) < outlinePointPixels * pixel;
    return Vec2(onAxis ? 0 : roundedTo(local.x(), step), roundedTo(local.z(), step));
}

Vec3 OutlineTool::onPlaneAt(const Pointer& pointer) const {
    return plane_.toLocal(pointOnPlane(plane_.position, plane_.orientation * Vec3::UnitY(),
                                       view().camera(), pointer.position));
}

std::vector<Vec2> OutlineTool::strokePoints() const {
    if (!opening_ || stroke_.empty()) {
        return {};
    }
    const double pixel = view().camera().pixelSizeAt(plane_.position);
    if (std::ranges::none_of(stroke_, [&](const Vec3& point) {
            return (point - stroke_.front()).norm() > leastStrokePixels * pixel;
        })) {
        return {};
    }
    // Rounding to a whole pixel would put the tremor back.
    const double step = nearestRoundLength(pixel / 100);
    std::vector<Vec2> points;
    for (const Vec3& point : fairCurveOf(stroke_, pixel)) {
        points.emplace_back(roundedTo(point.x(), step), roundedTo(point.z(), step));
    }
    return points;
}

Body OutlineTool::bodyOf(std::vector<Vec2> points) const {
    Body body{.name = info().name.section('-', 1).toStdString(),
              .pose = plane_,
              .rigidbody = Rigidbody{}};
    if (solid_ == Solid::Lathe) {
        body.shape = Lathe{profileFrom(std::move(points))};
        return body;
    }
    const Eigen::AlignedBox2d box = extentOf(points);
    if (solid_ == Solid::Ribbon) {
        body.shape = Ribbon{std::move(points), tidied(box.sizes().maxCoeff() / 4)};
        body.rigidbody.reset();
        return body;
    }
    for (Vec2& point : points) {
        point -= box.center();
    }
    body.shape = Prism{std::move(points), tidied(box.sizes().mean() / 2)};
    body.pose.position = inWorld(box.center());
    return body;
}

CreateTool::Draft OutlineTool::draftOf(const std::vector<Vec2>& points) const {
    Draft draft;
    std::vector<Vec3> line;
    for (const Vec2& point : points) {
        line.push_back(inWorld(point));
        draft.guides.strokes.push_back(guideRing(line.back()));
    }
    if (line.size() > 1 && solid_ != Solid::Ribbon) {
        draft.guides.strokes.push_back(guideLine(std::move(line)));
    }
    if (points.size() < (solid_ == Solid::Polygon ? 3U : 2U)) {
        draft.refusal = tr("The outline needs more points.");
    } else {
        draft.things = {bodyOf(points)};
    }
    return draft;
}

void OutlineTool::finish() {
    Draft draft = draftOf(points_);
    for (AnyThing& thing : draft.things) {
        auto& body = std::get<Body>(thing);
        // Out of the ground, if it was drawn into it.
        body.pose.position = restingPosition(body.shape, body.pose.orientation,
                                             {body.pose.position}, *document().run().frame());
    }
    if (commit(draft, view().toScreen(inWorld(points_.back())))) {
        cancel();
    } else {
        preview(draftOf(points_)); // so that it can be mended
    }
}

bool OutlineTool::handleKey(int key, bool pressed) {
    const bool ends = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (!ends && key != Qt::Key_Backspace && key != Qt::Key_Escape) {
        return false;
    }
    if (!pressed) {
        return true;
    }
    if (ends) {
        finish();
    } else if (key == Qt::Key_Backspace && points_.size() > 1) {
        points_.pop_back();
        preview(draftOf(points_));
    } else {
        cancel();
    }
    return true;
}

bool OutlineTool::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::MouseMove) {
        const auto* move = static_cast<QMouseEvent*>(event);
        drag({.position = move->position(), .modifiers = move->modifiers()});
    } else if ((type == QEvent::ShortcutOverride || type == QEvent::KeyPress) &&
               handleKey(static_cast<QKeyEvent*>(event)->key(), type == QEvent::KeyPress)) {
        event->accept();
        return true;
    }
    return false;
}

} // namespace polhode::ui
