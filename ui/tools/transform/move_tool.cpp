#include "ui/tools/transform/move_tool.h"

#include "physics/joints/joints.h"
#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/things.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/drawing/camera.h"
#include "ui/kit/shown_text.h"
#include "ui/tools/create/placement.h"
#include "ui/tools/create/span.h"
#include "ui/tools/measure/instrument_points.h"
#include "ui/tools/measure/snapping.h"
#include "ui/tools/transform/thing_points.h"
#include "ui/view/overlays/arrow_scales.h"
#include "ui/view/overlays/legends.h"
#include "ui/view/scene_view.h"

#include <QLocale>

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr int velocityHandle = 3;
constexpr int thingHandle = 4;
constexpr int firstPointHandle = 5;

/// The arrows start this far out, which leaves the middle of a small body free to be dragged.
constexpr double arrowGapPixels = 22;
/// An axis runs into the picture when it is within 70 degrees of the line of sight.
constexpr double recedingCosine = 0.35;
/// A tip that is dropped this near to the centre of mass stops the body.
constexpr double stillPixels = 8;
/// A velocity within this angle (rad) of the level reads as level.
constexpr double leastShownAngle = 1e-3;
/// With no velocity to show, the tip waits here, clear of the three arrows.
constexpr QPointF parkedTipPixels(-44, -44);

} // namespace

ToolInfo MoveTool::info() const {
    return {"tool-move",
            tr("Move"),
            "W",
            tr("Drag a body, an arrow, or a point of a joint or an instrument. Drag the orange tip "
               "for a velocity (Shift: upward). Ctrl snaps."),
            false,
            true};
}

QString MoveTool::undoLabel(const Grip& grip) const {
    return grip.handle == velocityHandle ? tr("Set Velocity") : tr("Move");
}

std::optional<int> MoveTool::handleOfThing(Id id) const {
    const Scene& scene = document().scene();
    // A drag on the ground is a rubber band.
    const bool movable = startOf(scene, id) && !isGround(scene, id);
    return movable ? std::optional(thingHandle) : std::nullopt;
}

std::vector<Vec3> MoveTool::pointsToTake(const Frame& frame) const {
    const std::vector<Id>& ids = document().selection().ids();
    if (ids.size() != 1) {
        return {};
    }
    // An instrument measures the run as it stands, so it can be moved at any time.
    if (const Instrument* instrument = findById(frame.scene->instruments, ids.front())) {
        return pointsOfInstrument(*instrument, frame);
    }
    return document().run().isAtStart() ? pointsOfThing(*frame.scene, ids.front())
                                        : std::vector<Vec3>();
}

std::optional<Vec3> MoveTool::pivotIn(const Frame& frame) const {
    const std::vector<Vec3> points = pointsToTake(frame);
    return points.empty() ? HandleTool::pivotIn(frame) : points.front();
}

QString MoveTool::dragPoint(Manipulation& things, std::size_t index, const Pointer& pointer) const {
    const std::vector<Vec3> points = pointsToTake(things.frame());
    if (index >= points.size()) {
        return {};
    }
    const Camera& camera = view().camera();
    const Vec3& from = points[index];
    Vec3 to = from + uprightOffset(from, things.frame(), camera,
                                   camera.toScreen(from) + pointer.position - pointer.pressedAt,
                                   snapStep(pointer));
    if (findById(things.scene().instruments, document().selection().ids().front()) != nullptr) {
        things.fixPoint(index,
                        featureAt(things.frame(), camera, pointer.position).value_or(worldEnd(to)));
        return {};
    }
    // An anchor that is dropped on its own body goes to that spot of it, as a new joint's does.
    const Joint* joint = findById(things.scene().joints, document().selection().ids().front());
    if (const auto end = bodyEndAt(things.frame(), camera, pointer.position);
        end && joint != nullptr && hasAnchorOnB(*joint) && (!snaps(pointer) || end->atCenter) &&
        ((index == 0 && end->id == joint->a) ||
         (index + 1 == points.size() && end->id == joint->b))) {
        to = end->point;
    }
    things.movePoint(index, to);
    return lengthText((to - from).norm());
}

QString MoveTool::velocityText(const Vec3& velocity) const {
    const auto text = [this](double si, Dimension dimension) {
        const Unit unit = document().units().unitFor(dimension);
        return QLocale().toString(unit.fromSi(si), 'g', 3) +
               QString(' ' + unitText(unit)).replace(" deg", "°");
    };
    const QString speed = text(velocity.norm(), Dimension::Speed);
    const double angle = std::atan2(velocity.z(), velocity.head<2>().norm());
    return std::abs(angle) < leastShownAngle
               ? speed
               : tr("%1 at %2").arg(speed, text(angle, Dimension::Angle));
}

std::optional<MoveTool::VelocityArrow> MoveTool::velocityArrow(const Frame& frame) const {
    const std::vector<Id>& ids = document().selection().ids();
    const auto body = ids.size() == 1 ? wholeOf(frame, ids.front()) : std::nullopt;
    if (!body || body->motion == Motion::Static) {
        return {};
    }
    const Vec3& tail = body->centerOfMass;
    const double seconds = velocityArrowSeconds(*body, view().camera());
    return VelocityArrow{tail, tail + seconds * body->velocity, seconds};
}

std::vector<HandleTool::Handle> MoveTool::handlesAt(const Vec3& pivot, const Frame& frame) const {
    const Camera& camera = view().camera();
    std::vector<Handle> handles;
    for (int number = firstPointHandle; const Vec3& point : pointsToTake(frame)) {
        if (camera.depthOf(point) > camera.nearDepth()) {
            handles.push_back({number, {knob(point, number)}});
        }
        ++number;
    }
    if (!pointsToTake(frame).empty()) {
        return handles;
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (isSeen(Vec3::Unit(axis), pivot)) {
            // An axis that runs into the picture would lie behind z, so its arrow comes out of it.
            const Vec3 way = (camera.back()[axis] < -recedingCosine ? -1 : 1) * Vec3::Unit(axis);
            const double seen = std::max(way.cross(camera.back()).norm(), recedingCosine);
            const Vec3 pixel = camera.pixelSizeAt(pivot) / seen * way;
            Stroke arrow = line({pivot + arrowGapPixels * pixel, pivot + armPixels * pixel}, axis);
            arrow.arrow = true;
            handles.push_back({axis, {std::move(arrow)}});
        }
    }
    if (const auto arrow = velocityArrow(frame)) {
        const double length = (arrow->tip - arrow->tail).norm();
        const Vec3 tip =
            length < stillPixels * camera.pixelSizeAt(arrow->tail)
                ? camera.pointBeside(arrow->tail, camera.toScreen(arrow->tail) + parkedTipPixels)
                : arrow->tip;
        const QString speed = velocityText((arrow->tip - arrow->tail) / arrow->seconds);
        handles.push_back(
            {velocityHandle,
             {line({arrow->tail, tip}, velocityHandle, 1.5), knob(tip, velocityHandle)},
             {{tip, speed, {}, tip - arrow->tail}}});
    }
    return handles;
}

QString MoveTool::aim(Manipulation& things, const Pointer& pointer) const {
    const auto arrow = velocityArrow(things.frame());
    if (!arrow) {
        return tr("It cannot move");
    }
    const Camera& camera = view().camera();
    Vec3 tip = camera.pointBeside(arrow->tip, pointer.position);
    if (things.frame().scene->world.planar) {
        tip.y() = arrow->tail.y();
    } else if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        const Vec3 upright = camera.right().cross(Vec3::UnitZ());
        tip = onPlane(pointer.position, arrow->tip, upright).value_or(tip);
    } else {
        tip = onPlane(pointer.position, arrow->tip, Vec3::UnitZ()).value_or(tip);
    }
    Vec3 velocity = (tip - arrow->tail) / arrow->seconds;
    const QPointF apart = pointer.position - camera.toScreen(arrow->tail);
    if (std::hypot(apart.x(), apart.y()) < stillPixels) {
        velocity.setZero();
    } else if (snaps(pointer)) {
        const double step = std::pow(10, std::floor(std::log10(velocity.norm()) - 0.3));
        velocity = velocity.unaryExpr([&](double part) { return roundedTo(part, step); }).eval();
    }
    things.setVelocity(velocity);
    return velocityText(velocity);
}

std::optional<Vec3> MoveTool::overSupports(const SupportProbe& probe, const Vec3& pivot,
                                           const Pointer& pointer) const {
    const Camera& camera = view().camera();
    const auto foot = probe.supportAlong({pivot + camera.pixelSizeAt(pivot) * Vec3::UnitZ()});
    if (!foot) {
        return {};
    }
    const QPointF pixel = camera.toScreen(*foot);
    const auto seen = probe.supportAlong(camera.rayThrough(pixel));
    if (!seen || (*seen - *foot).norm() > camera.pixelSizeAt(*foot)) {
        return {};
    }
    const auto reached =
        probe.supportAlong(camera.rayThrough(pixel + pointer.position - pointer.pressedAt));
    return reached ? std::optional<Vec3>(*reached - *foot) : std::nullopt;
}

Vec3 MoveTool::shiftOverScene(const Manipulation& things, const Vec3& pivot,
                              const Pointer& pointer) const {
    const Camera& camera = view().camera();
    const SupportProbe& probe = things.probe();
    const auto from = onPlane(pointer.pressedAt, pivot, Vec3::UnitZ());
    const auto to = onPlane(pointer.position, pivot, Vec3::UnitZ());
    // Seen from the side it goes up and down with the pointer; from above, it stays on the ground.
    const bool grounded = from && to && probe.isResting();
    Vec3 shift = to.value_or(camera.pointBeside(pivot, pointer.position)) -
                 from.value_or(camera.pointBeside(pivot, pointer.pressedAt));
    if (grounded) {
        shift = overSupports(probe, pivot, pointer).value_or(shift);
    }
    if (snaps(pointer)) {
        for (int axis = 0; axis < (from ? 2 : 3); ++axis) {
            shift[axis] =
                roundedTo(pivot[axis] + shift[axis], placingStep(view().camera())) - pivot[axis];
        }
    }
    if (things.frame().scene->world.planar) {
        shift.y() = 0;
    }
    const double lift = probe.lift(shift).value_or(0);
    shift.z() += grounded ? lift : std::max(lift, 0.0);
    return shift;
}

QString MoveTool::change(Manipulation& things, const Grip& grip, const Pointer& pointer) {
    if (grip.handle == velocityHandle) {
        return aim(things, pointer);
    }
    if (grip.handle >= firstPointHandle) {
        return dragPoint(things, static_cast<std::size_t>(grip.handle - firstPointHandle), pointer);
    }
    Vec3 shift;
    if (grip.handle == thingHandle) {
        shift = shiftOverScene(things, grip.pivot, pointer);
    } else {
        const Vec3 axis = Vec3::Unit(grip.handle);
        const double start = grip.pivot.dot(axis);
        const double end = start + draggedAlong(axis, grip.pivot, pointer);
        shift = (roundedTo(end, snapStep(pointer)) - start) * axis;
    }
    things.move(shift);
    return lengthText(shift.norm());
}

} // namespace polhode::ui
