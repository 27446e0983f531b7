#include "ui/tools/touch/push_tool.h"

#include "physics/run/ray_cast.h"
#include "physics/scene/frame/frame_queries.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/markers.h"
#include "ui/drawing/sketch.h"
#include "ui/tools/soft_body/node_picking.h"
#include "ui/view/navigation/framing.h"
#include "ui/view/scene_view.h"

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr double pushArrowPixels = 60;
/// Until the user sets a force, a push gives its body about 1 g, which beats any usual friction.
constexpr double firstPushAcceleration = 10;

double pushFor(double mass) {
    return QString::number(firstPushAcceleration * mass, 'g', 1).toDouble();
}

/// For the body that was last pushed, or else for the one of median mass.
double usualPush(const Frame& frame, Id pushed) {
    if (const auto body = wholeOf(frame, pushed); body && body->mass > 0) {
        return pushFor(body->mass);
    }
    std::vector<double> masses;
    for (const BodySample& body : frame.bodies) {
        if (body.motion == Motion::Dynamic) {
            masses.push_back(body.mass);
        }
    }
    for (const SoftBody& body : frame.scene->softBodies) {
        masses.push_back(body.mass);
    }
    std::ranges::sort(masses);
    return masses.empty() ? 1 : pushFor(masses[masses.size() / 2]);
}

} // namespace

PushTool::PushTool(Document& document, SceneView& view)
    : ReachTool(document, view),
      force_(document, view,
             {"push-force", tr("Push with"), tr("Force of the push"),
              tr("The force of a push or a pull, such as 2 N or 50 mN"),
              tr("the force must be above 0 N")},
             Dimension::Force,
             [this, &document] { return usualPush(*document.run().frame(), pushed_); }) {}

ToolInfo PushTool::info() const {
    return {"tool-push", tr("Push"), "P",
            tr("Hold the left button on a body to push it, the right to pull; drag to aim. Set the "
               "force in the toolbar.")};
}

bool PushTool::takes(const Pointer& pointer) const {
    return pointer.button == Qt::LeftButton ||
           (pointer.button == Qt::RightButton && !pointer.modifiers.testFlag(Qt::ShiftModifier) &&
            touchAt(pointer.position));
}

/// Along the line of sight. A planar world has no such direction, so there it is straight in
/// through the edge that the point is towards.
Vec3 PushTool::inwardAt(const Touch& touch, const QPointF& pixel) const {
    const auto frame = document().run().frame();
    if (!frame->scene->world.planar) {
        return view().camera().rayThrough(pixel).direction;
    }
    const Vec3 toCenter = wholeOf(*frame, touch.id)->centerOfMass - touch.point;
    Vec3 inward = toCenter.isZero() ? Vec3::UnitX() : toCenter.normalized();
    if (touch.node) {
        return inward;
    }
    const double outside = boundsOfThings(*frame, {&touch.id, 1}).diagonal().norm();
    const auto edge = castRay({touch.point - outside * inward, inward}, *frame,
                              {.only = touch.id, .target = RayTarget::Visible});
    return edge ? Vec3(-perpendicularPart(edge->normal, Vec3::UnitY()).normalized()) : inward;
}

void PushTool::act(const Touch& touch, const Pointer& pointer) {
    const Camera& camera = view().camera();
    if (std::exchange(pushed_, touch.id) != touch.id) {
        force_.showValue();
    }
    pulling_ = pointer.button == Qt::RightButton;
    if (pointer.position == pointer.pressedAt && !pointer.dragged) {
        direction_ = (pulling_ ? -1 : 1) * inwardAt(touch, pointer.position);
    } else if (pointer.dragged && pointer.position != pointer.pressedAt) {
        direction_ = (camera.pointBeside(touch.point, pointer.position) -
                      camera.pointBeside(touch.point, pointer.pressedAt))
                         .normalized();
    }
    const Vec3 force = force_.value() * direction_;
    document().run().send(touch.node ? Command(HoldNode{touch.id, *touch.node, {}, force})
                                     : Command(Push{touch.id, touch.local, force}));
}

void PushTool::addHandles(Sketch& sketch) const {
    const auto point = heldPoint();
    if (!point) {
        return;
    }
    const Vec3 arrow = pushArrowPixels * view().camera().pixelSizeAt(*point) * direction_;
    const Vec3 tail = pulling_ ? *point : Vec3(*point - arrow);
    sketch.strokes.push_back({.points = {tail, tail + arrow},
                              .color = touchColor,
                              .width = 3,
                              .arrow = true,
                              .onTop = true});
    // An arrow along the line of sight has no length, so its point is marked too.
    sketch.strokes.push_back(squareMarker(*point, 8, touchColor, view().camera()));
    sketch.labels.push_back({pulling_ ? Vec3(tail + arrow) : tail, force_.valueText()});
}

} // namespace polhode::ui
