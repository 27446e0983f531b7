#include "ui/tools/joint_tool.h"

#include "physics/scene/as_placed.h"
#include "ui/document/scale.h"
#include "ui/view/legends.h"
#include "ui/view/pick.h"

#include <QLocale>

#include <algorithm>

namespace polhode::ui {
namespace {

/// Sizes springs and forces in any world, a weightless one too (m/s^2).
constexpr double everydayGravity = 9.81;
/// The weight that a new spring holds stretches it by this share of its length.
constexpr double newSpringSag = 0.2;
/// A pulley's wheels are this far over its higher end.
constexpr double pulleyRisePixels = 110;
/// A drag of this length gives a force equal to the body's weight.
constexpr double weightDragPixels = 90;
/// Shorter than this, a drag gives no length and no direction.
constexpr double shortestSpanPixels = 3;

/// Zero for the world and for scenery. A frozen body counts, as it may be released.
double movableMass(const Scene& scene, Id id) {
    if (const Top* top = findById(scene.tops, id)) {
        return massProperties(*top).mass;
    }
    const Body* body = findById(scene.bodies, id);
    return body != nullptr ? massProperties(*body).mass : 0;
}

double stiffnessFor(const Scene& scene, const Span& span) {
    const double a = movableMass(scene, span.from.id);
    const double b = movableMass(scene, span.to.id);
    const double reduced = b > 0 ? a * b / (a + b) : a;
    return tidied(reduced * everydayGravity / (newSpringSag * span.vector().norm()));
}

bool isOnSoftBody(const Frame& frame, const Camera& camera, const QPointF& pixel) {
    const auto hit = pick(frame, camera.rayThrough(pixel));
    return hit && hit->node >= 0 && !bodyEndAt(frame, camera, pixel);
}

} // namespace

ToolInfo JointTool::info() const {
    const auto tie = [](const char* name, const QString& text, const char* key,
                        const QString& how) -> ToolInfo {
        return {name, text, key, how + ' ' + tr("Ctrl snaps, Esc cancels."), true};
    };
    const QString between = tr("Drag from a body to another, or to a fixed point.");
    const QString pinned = tr("Drag from the pivot to another body, or click to pin a body.");
    switch (type_) {
    case JointType::Spring:
        return tie("tool-spring", tr("Spring"), "6", between);
    case JointType::Rod:
        return tie("tool-rod", tr("Rod"), "7", between);
    case JointType::Rope:
        return tie("tool-rope", tr("Rope"), "", between);
    case JointType::Pulley:
        return tie("tool-pulley", tr("Pulley"), "",
                   tr("Drag from a body to another, to hang both from a pulley."));
    case JointType::Ball:
        return tie("tool-ball-joint", tr("Ball Joint"), "", pinned);
    case JointType::Weld:
        return tie("tool-weld", tr("Weld"), "", between);
    case JointType::Hinge:
        return tie("tool-hinge", tr("Hinge"), "", pinned);
    case JointType::Slider:
        break;
    }
    return tie("tool-slider", tr("Slider"), "", tr("Drag from a body along the way it may slide."));
}

CreateTool::Draft JointTool::draftFor(const Gesture& gesture) const {
    const Scene& scene = *gesture.frame.scene;
    if ((!gesture.held && isOnSoftBody(gesture.frame, gesture.camera, gesture.pointer.pressedAt)) ||
        isOnSoftBody(gesture.frame, gesture.camera, gesture.pointer.position)) {
        return {.refusal = tr("A joint cannot hold a soft body. Use the Pin tool.")};
    }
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
    const bool needsDrag = hasLength(joint) || type_ == JointType::Slider;
    if (movableMass(scene, joint.a) <= 0) {
        draft.refusal = tr("Start or end the drag on a body that can move.");
    } else if (needsDrag && span.vector().norm() <
                                shortestSpanPixels * gesture.camera.pixelSizeAt(span.from.point)) {
        draft.refusal = tr("Drag from one end to the other.");
    } else {
        hasLength(joint) ? stretch(joint, span, gesture, draft.guides)
                         : pivot(joint, span, gesture, draft.guides);
        draft.things = {joint};
    }
    return draft;
}

void JointTool::stretch(Joint& joint, const Span& span, const Gesture& gesture,
                        Sketch& guides) const {
    const Vec3& a = span.from.point;
    const Vec3& b = span.to.point;
    joint.anchorB = span.to.local;
    double length = span.vector().norm();
    if (type_ == JointType::Pulley) {
        const double top =
            std::max(a.z(), b.z()) + pulleyRisePixels * gesture.camera.pixelSizeAt(a);
        joint.overA = {a.x(), a.y(), top};
        joint.overB = {b.x(), b.y(), top};
        length = 2 * top - a.z() - b.z();
        guides.strokes.back() = guideLine({a, joint.overA, joint.overB, b});
    } else if (type_ == JointType::Spring) {
        joint.stiffness = stiffnessFor(*gesture.frame.scene, span);
    } else if (type_ == JointType::Rod && joint.b != Id::World) {
        joint.collide = true; // or a ball tied to the ramp that it lies on would fall through
    }
    // Once things have moved, "as placed" is no longer what is seen.
    if (gesture.frame.time > 0) {
        joint.length = length;
    }
    guides.labels.push_back({(a + b) / 2, lengthText(tidied(length))});
}

void JointTool::pivot(Joint& joint, const Span& span, const Gesture& gesture,
                      Sketch& guides) const {
    const Frame& frame = gesture.frame;
    const Pose& pose = findById(frame.bodies, joint.a)->pose;
    const bool slides = type_ == JointType::Slider;
    // What is tied to a fixed point swings about that point.
    const bool swings = joint.b == Id::World && !slides && type_ != JointType::Weld;
    const bool pressedOnB = gesture.held && gesture.held->id == joint.b && !slides;
    const Vec3 point = swings || pressedOnB ? span.to.point : span.from.point;
    joint.anchorA = pose.toLocal(point);
    if (frame.time > 0) {
        const BodySample* b = findById(frame.bodies, joint.b);
        joint.anchorB = b != nullptr ? b->pose.toLocal(point) : point;
    }
    if (slides || type_ == JointType::Hinge) {
        joint.axis = pose.orientation.conjugate() *
                     (slides ? span.vector().normalized() : facingDirection(frame, gesture.camera));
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
    if (!gesture.held && isOnSoftBody(gesture.frame, gesture.camera, gesture.pointer.pressedAt)) {
        return {.refusal = tr("A force cannot act on a soft body. Use the Push or the Blow tool.")};
    }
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
