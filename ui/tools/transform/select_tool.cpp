#include "ui/tools/transform/select_tool.h"

#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/things.h"
#include "physics/shapes/shapes.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/sketch.h"
#include "ui/drawing/theme.h"
#include "ui/view/pick.h"
#include "ui/view/scene_view.h"
#include "ui/view/stage/mark_picking.h"

#include <QRectF>

namespace polhode::ui {
namespace {

/// A press this near to a body's centre takes it, however small it is drawn.
constexpr double grabPixels = 6;

/// A plane that is seen edge on has no face for a ray to meet, so a click beneath it takes it.
std::optional<Id> groundAt(const Frame& frame, const Vec3& point) {
    for (std::size_t i = 0; i < frame.scene->bodies.size(); ++i) {
        const Body& body = frame.scene->bodies[i];
        if (body.appearance.visible && std::holds_alternative<Plane>(body.shape) &&
            frame.bodies[i].pose.toLocal(point).z() < 0) {
            return body.id;
        }
    }
    return {};
}

/// Things whose middles are inside, and joints with both ends inside. The ground has no middle.
std::vector<Id> thingsInBand(const Frame& frame, const Camera& camera, const QRectF& band) {
    const auto inside = [&](const Vec3& point) {
        return camera.depthOf(point) > camera.nearDepth() && band.contains(camera.toScreen(point));
    };
    std::vector<Id> ids;
    for (const Id id : idsIn(*frame.scene)) {
        const Appearance* appearance = appearanceOf(*frame.scene, id);
        const Bounds bounds = boundsOfThings(frame, {&id, 1});
        if (!bounds.isEmpty() && appearance->visible && inside(bounds.center())) {
            ids.push_back(id);
        }
    }
    for (const JointSample& joint : frame.joints) {
        if (inside(joint.anchorA) && inside(joint.anchorB)) {
            ids.push_back(joint.id);
        }
    }
    return ids;
}

} // namespace

std::optional<Id> thingAt(const Frame& frame, const Camera& camera, const QPointF& pixel) {
    auto hit = pick(frame, camera.rayThrough(pixel));
    // In a diagram, scenery lies behind the joints.
    const bool hides = hit && (!frame.scene->world.planar || hasMotion(*frame.scene, hit->id));
    if (const auto mark =
            markAt(frame, camera, pixel, hides ? camera.depthOf(hit->point) : infinity)) {
        return mark;
    }
    if (hit && wholeOf(frame, hit->id)->motion != Motion::Static) {
        return hit->id;
    }
    double nearest = grabPixels;
    for (const BodySample& body : frame.bodies) {
        const QPointF center = camera.toScreen(body.centerOfMass);
        const double miss = std::hypot(center.x() - pixel.x(), center.y() - pixel.y());
        if (body.motion == Motion::Static || miss >= nearest) {
            continue;
        }
        if (const auto seen = pick(frame, camera.rayThrough(center)); seen && seen->id == body.id) {
            nearest = miss;
            hit = seen;
        }
    }
    if (hit) {
        return hit->id;
    }
    return frame.scene->world.planar ? groundAt(frame, camera.pointBeside(Vec3::Zero(), pixel))
                                     : std::nullopt;
}

ToolInfo SelectTool::info() const {
    return {"tool-select",
            tr("Select"),
            "Q",
            tr("Click or drag to select (Shift adds). Middle click freezes. Right-drag orbits, "
               "middle-drag pans, the wheel zooms."),
            false,
            true};
}

void SelectTool::press(const Pointer& pointer) {
    before_ = document().selection().ids();
    std::vector<Id> selection;
    if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        selection = before_;
    }
    const auto id = thingAt(*document().run().frame(), view().camera(), pointer.position);
    if (id && std::erase(selection, *id) == 0) {
        selection.push_back(*id);
    }
    document().selection().set(std::move(selection));
}

void SelectTool::drag(const Pointer& pointer) {
    if (!pointer.dragged) {
        return;
    }
    const Camera& camera = view().camera();
    const QRectF band = QRectF(pointer.pressedAt, pointer.position).normalized();
    std::vector<Id> selection = thingsInBand(*document().run().frame(), camera, band);
    if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        selection.insert(selection.begin(), before_.begin(), before_.end());
    }
    document().selection().set(std::move(selection));

    const auto at = [&](const QPointF& pixel) {
        return camera.pointBeside(camera.settings().target, pixel);
    };
    const QColor color = viewThemeFor(view().palette(), view().font()).selection;
    const auto stroke = [&](const QPointF& from, const QPointF& to, double width, double opacity) {
        return Stroke{.points = {at(from), at(to)},
                      .color = withOpacity(color, opacity),
                      .width = width,
                      .onTop = true};
    };
    const QPointF half(0, band.height() / 2);
    view().setSketch(
        {.strokes = {stroke(band.topLeft() + half, band.topRight() + half, band.height(), 0.15),
                     stroke(band.topLeft(), band.topRight(), 1.5, 1),
                     stroke(band.topRight(), band.bottomRight(), 1.5, 1),
                     stroke(band.bottomRight(), band.bottomLeft(), 1.5, 1),
                     stroke(band.bottomLeft(), band.topLeft(), 1.5, 1)}});
}

void SelectTool::release(const Pointer& /*pointer*/) {
    view().setSketch({});
}

void SelectTool::cancel() {
    view().setSketch({});
    document().selection().set(before_);
}

} // namespace polhode::ui
