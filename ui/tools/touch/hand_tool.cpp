#include "ui/tools/touch/hand_tool.h"

#include "physics/scene/soft_body/soft_mesh.h"
#include "physics/scene/things.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/markers.h"
#include "ui/drawing/sketch.h"
#include "ui/tools/soft_body/node_picking.h"
#include "ui/tools/transform/select_tool.h"
#include "ui/view/pick.h"
#include "ui/view/scene_view.h"

#include <algorithm>
#include <utility>

namespace polhode::ui {

std::optional<ReachTool::Touch> ReachTool::nodeTouchAt(const QPointF& pixel) const {
    const auto frame = document().run().frame();
    const auto found = nodeAt(*frame, view().camera(), pixel);
    const SoftSample* body = found ? findById(frame->softBodies, found->id) : nullptr;
    if (body == nullptr || std::ranges::binary_search(body->mesh->pins, found->node)) {
        return {};
    }
    return Touch{.id = found->id, .point = body->node(found->node), .node = found->node};
}

std::optional<ReachTool::Touch> ReachTool::touchAt(const QPointF& pixel) const {
    const auto frame = document().run().frame();
    const Camera& camera = view().camera();
    const auto hit = pick(*frame, camera.rayThrough(pixel));
    const BodySample* body = hit ? findById(frame->bodies, hit->id) : nullptr;
    Vec3 point = hit ? hit->point : Vec3::Zero();
    if (body == nullptr || body->motion != Motion::Dynamic) {
        // A body that is too small for the ray to hit is grabbed at its centre.
        body = findById(frame->bodies, thingAt(*frame, camera, pixel).value_or(Id::World));
        if (body == nullptr || body->motion != Motion::Dynamic) {
            return nodeTouchAt(pixel);
        }
        point = body->centerOfMass;
    }
    if (frame->scene->world.planar) {
        point.y() = body->centerOfMass.y();
    }
    return Touch{body->id, body->pose.toLocal(point), point};
}

std::optional<Vec3> ReachTool::heldPoint() const {
    const auto frame = document().run().frame();
    if (held_ && held_->node) {
        return positionOf({held_->id, *held_->node}, *frame);
    }
    const BodySample* body = held_ ? findById(frame->bodies, held_->id) : nullptr;
    return body != nullptr ? std::optional(body->pose.toWorld(held_->local)) : std::nullopt;
}

void ReachTool::press(const Pointer& pointer) {
    held_ = touchAt(pointer.position);
    if (held_) {
        document().run().play();
        act(*held_, pointer);
        return;
    }
    if (nodeAt(*document().run().frame(), view().camera(), pointer.position)) {
        tell(tr("That point is pinned. The Pin tool frees it."), pointer.position);
        return;
    }
    const auto id = thingAt(*document().run().frame(), view().camera(), pointer.position);
    if (id && hasMotion(document().scene(), *id)) {
        tell(tr("It is not free to move. A middle click freezes or releases it."),
             pointer.position);
    }
}

void ReachTool::drag(const Pointer& pointer) {
    // A reset, or the body's deletion, has already released it.
    if (!heldPoint() || document().run().isAtStart()) {
        cancel();
        return;
    }
    act(*held_, pointer);
    view().redraw();
}

void ReachTool::release(const Pointer& /*pointer*/) {
    cancel();
}

void ReachTool::cancel() {
    if (std::exchange(held_, std::nullopt)) {
        document().run().send(LetGo{});
        view().redraw();
    }
}

ToolInfo HandTool::info() const {
    return {"tool-hand", tr("Hand"), "H",
            tr("Drag a body by any point while it runs, and let go on the move to throw it.")};
}

void HandTool::act(const Touch& touch, const Pointer& pointer) {
    const Camera& camera = view().camera();
    target_ = touch.point + camera.pointBeside(touch.point, pointer.position) -
              camera.pointBeside(touch.point, pointer.pressedAt);
    document().run().send(touch.node ? Command(HoldNode{touch.id, *touch.node, target_})
                                     : Command(Grab{touch.id, touch.local, target_}));
}

void HandTool::addHandles(Sketch& sketch) const {
    if (const auto point = heldPoint()) {
        sketch.strokes.push_back({.points = {*point, target_}, .color = touchColor, .onTop = true});
        sketch.strokes.push_back(squareMarker(*point, 6, touchColor, view().camera()));
    }
}

} // namespace polhode::ui
