#include "ui/tools/create/joint_tool.h"

#include "physics/scene/edit/supports.h"
#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/joint/as_placed.h"
#include "physics/scene/rigid_thing.h"
#include "ui/document/everyday.h"
#include "ui/kit/plot/scale.h"
#include "ui/things/joints/joints.h"
#include "ui/view/overlays/legends.h"
#include "ui/view/pick.h"

#include <QLocale>

#include <algorithm>

namespace polhode::ui {
namespace {

/// A pulley's wheels are this far over its higher end.
constexpr double pulleyRisePixels = 110;
/// A drag of this length gives a force equal to the body's weight.
constexpr double weightDragPixels = 90;
/// Shorter than this, a drag gives no length and no direction.
constexpr double shortestSpanPixels = 3;

/// Zero for the world and for scenery. A frozen body counts, as it may be released.
double movableMass(const Scene& scene, Id id) {
    const SoftBody* soft = findById(scene.softBodies, id);
    return soft != nullptr ? soft->mass : massPropertiesOf(scene, id).mass;
}

/// The normal of what a body rests on. It is known only at the start.
std::optional<Vec3> surfaceUnder(const Frame& frame, Id id) {
    const Scene& scene = *frame.scene;
    const Body* body = findById(scene.bodies, id);
    const auto support =
        body != nullptr && frame.time == 0 ? supportOf(scene, *body) : std::nullopt;
    return support ? std::optional(support->normal) : std::nullopt;
}

} // namespace

ToolInfo JointTool::info() const {
    const JointToolInfo own = toolInfoOf(type_);
    return {own.name, own.text, own.shortcut, own.hint + ' ' + tr("Ctrl snaps, Esc cancels."),
            true};
}

CreateTool::Draft JointTool::draftFor(const Gesture& gesture) const {
    const Scene& scene = *gesture.frame.scene;
    Span span = gesture.attached();
    Draft draft;
    for (const SpanEnd& end : {span.from, span.to}) {
        if (end.id != Id::World) {
            draft.guides.strokes.push_back(guideRing(end.point));
        }
    }
    draft.guides.strokes.push_back(guideLine({span.from.point, span.to.point}));
    if (movableMass(scene, span.from.id) <= 0) {
        std::swap(span.from, span.to);
    }
    Joint joint{.name = info().text.toLower().toStdString(),
                .type = type_,
                .a = span.from.id,
                .b = span.to.id,
                .anchorA = span.from.local};
    const bool needsDrag = hasLength(joint) || toolInfoOf(type_).gesture == JointGesture::Slide;
    if (movableMass(scene, joint.a) <= 0) {
        draft.refusal = tr("Start or end the drag on a body that can move.");
    } else if (needsDrag && span.vector().norm() <
                                shortestSpanPixels * gesture.camera.pixelSizeAt(span.from.point)) {
        draft.refusal = tr("Drag from one end to the other.");
    } else {
        const double pixel = gesture.camera.pixelSizeAt(span.from.point);
        fitJoint(joint, {.endA = span.from.point,
                         .endB = span.to.point,
                         .orientationA = wholeOf(gesture.frame, joint.a)->pose.orientation,
                         .facing = facingDirection(gesture.frame, gesture.camera),
                         .along = span.vector().normalized(),
                         .headroom = pulleyRisePixels * pixel,
                         .size = pixel,
                         .massA = movableMass(scene, joint.a),
                         .massB = movableMass(scene, joint.b),
                         .endsCollided = true,
                         .surfaceA = surfaceUnder(gesture.frame, joint.a),
                         .surfaceB = surfaceUnder(gesture.frame, joint.b)});
        hasLength(joint) ? stretch(joint, span, gesture, draft.guides)
                         : pivot(joint, span, gesture, draft.guides);
        draft.things = {joint};
    }
    return draft;
}

void JointTool::stretch(Joint& joint, const Span& span, const Gesture& gesture, Sketch& guides) {
    const Vec3& a = span.from.point;
    const Vec3& b = span.to.point;
    joint.anchorB = span.to.local;
    const double length = lengthBetween(joint, a, b);
    guides.strokes.back().points = routeOf(joint, a, b);
    // Once things have moved, "as placed" is no longer what is seen.
    if (gesture.frame.time > 0) {
        joint.length = length;
    }
    guides.labels.push_back({(a + b) / 2, lengthText(tidied(length))});
}

void JointTool::pivot(Joint& joint, const Span& span, const Gesture& gesture,
                      Sketch& guides) const {
    const Frame& frame = gesture.frame;
    const JointGesture how = toolInfoOf(type_).gesture;
    const auto isSoft = [&](Id id) { return findById(frame.softBodies, id) != nullptr; };
    // What is tied to a fixed point swings about that point. A soft body has no arm to reach with.
    const bool swings = joint.b == Id::World && how == JointGesture::Pivot;
    const bool pressedOnB =
        gesture.held && gesture.held->id == joint.b && how != JointGesture::Slide;
    const bool atB = !isSoft(joint.a) && (swings || pressedOnB || isSoft(joint.b));
    const Vec3 point = atB ? span.to.point : span.from.point;
    joint.anchorA =
        isSoft(joint.a) ? span.from.local : findById(frame.bodies, joint.a)->pose.toLocal(point);
    if (isSoft(joint.b)) {
        joint.anchorB = span.to.local;
    } else if (frame.time > 0) {
        const BodySample* b = findById(frame.bodies, joint.b);
        joint.anchorB = b != nullptr ? b->pose.toLocal(point) : point;
    }
    guides.strokes.push_back(guideRing(point));
    guides.labels.push_back({point, info().text});
}

ToolInfo ForceTool::info() const {
    return {"tool-force", tr("Force"), "",
            tr("Drag from a point of a body, the way the force acts. Ctrl snaps, Esc cancels."),
            true};
}

CreateTool::Draft ForceTool::draftFor(const Gesture& gesture) const {
    const double mass = gesture.held ? movableMass(*gesture.frame.scene, gesture.held->id) : 0;
    if (mass <= 0) {
        return {.refusal = tr("Start the drag on a body that can move.")};
    }
    const SpanEnd& end = *gesture.held;
    const Vec3 drag = uprightOffset(end.point, gesture.frame, gesture.camera,
                                    gesture.pointer.position, gesture.step);
    const double pixels = drag.norm() / gesture.camera.pixelSizeAt(end.point);
    if (!gesture.pointer.dragged || pixels < shortestSpanPixels) {
        return {.guides = {.strokes = {guideRing(end.point)}},
                .refusal = tr("Drag the way the force acts.")};
    }
    const double newtons = tidied(mass * everydayGravity * pixels / weightDragPixels);
    const Force force{.name = tr("force").toStdString(),
                      .body = end.id,
                      .force = newtons * drag.normalized(),
                      .point = end.atCenter ? std::nullopt : std::optional(end.local)};
    const Vec3 tip = end.point + drag;
    return {{force},
            {.strokes = {guideRing(end.point), guideLine({end.point, tip}, true)},
             .labels = {{tip, tr("%1 N").arg(QLocale().toString(newtons))}}}};
}

} // namespace polhode::ui
