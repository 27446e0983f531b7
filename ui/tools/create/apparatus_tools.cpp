#include "ui/tools/create/apparatus_tools.h"

#include "ui/kit/plot/scale.h"
#include "ui/view/overlays/legends.h"

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr double oneDegree = pi / 180;
constexpr double snapDegrees = 5;

constexpr double clickedRampPixels = 320;
constexpr double clickedRampDegrees = 20;
/// Of the ramp's length.
constexpr double rampWidthShare = 0.35;
constexpr double rampThicknessShare = 0.03;

/// From the pivot to the bob, on the screen.
constexpr QPointF clickedPendulumReach(70, 120);
/// Of the pendulum's length.
constexpr double bobRadiusShare = 0.1;
/// Each step towards the eye at least halves the lift that a pendulum still needs.
constexpr int pendulumApproaches = 8;

double wholeDegrees(double angle, bool snapped) {
    return roundedTo(angle / oneDegree, snapped ? snapDegrees : 1);
}

/// The lift that lets it swing clear of the ground, with a bob's radius to spare.
Vec3 liftToSwing(const Span& span, const Frame& frame) {
    const Sphere swept{span.vector().norm() * (1 + 2 * bobRadiusShare)};
    return restingPosition(swept, Quat::Identity(), {span.from.point}, frame) - span.from.point;
}

/// Seen from above, a pendulum rises by coming nearer, and so stays under the same pixels.
Span hungClear(const Frame& frame, const Camera& camera, const QPointF& pivot, const QPointF& bob) {
    const auto through = [&](const Vec3& point) {
        return Span{worldEnd(point + uprightOffset(point, frame, camera, pivot)),
                    worldEnd(point + uprightOffset(point, frame, camera, bob))};
    };
    Span span = through(nearSpotAt(frame, camera, bob).point);
    const Vec3 nearer = -camera.rayThrough(pivot).direction;
    for (int i = 0; i < pendulumApproaches && nearer.z() > levelViewSine; ++i) {
        const double way = std::min(liftToSwing(span, frame).z() / nearer.z(),
                                    camera.depthOf(span.from.point) / 4);
        span = through(span.from.point + way * nearer);
    }
    return span;
}

} // namespace

ToolInfo SegmentTool::info() const {
    return {"tool-segment", tr("Segment"), "5",
            tr("Drag from one end of a fixed line to the other. Ctrl snaps, Esc cancels."), true};
}

CreateTool::Draft SegmentTool::draftFor(const Gesture& gesture) const {
    const Span span = gesture.attached();
    if (!gesture.pointer.dragged || span.vector().isZero()) {
        return {.refusal = tr("Drag from one end to the other.")};
    }
    const Vec3 half = span.vector() / 2;
    const Body body{.name = tr("segment").toStdString(),
                    .shape = Segment{-half, half},
                    .pose = {span.from.point + half}};
    return {{body},
            {.strokes = {guideLine({span.from.point, span.to.point})},
             .labels = {{span.to.point, lengthText(tidied(2 * half.norm()))}}}};
}

ToolInfo RampTool::info() const {
    return {"tool-ramp", tr("Ramp"), "",
            tr("Click for a ramp, or drag from foot to top; Ctrl snaps. Its slope is Rotation y."),
            true};
}

CreateTool::Draft RampTool::draftFor(const Gesture& gesture) const {
    const auto& [frame, camera, pointer, held, step] = gesture;
    const bool rises = !pointer.dragged || pointer.position.y() <= pointer.pressedAt.y();
    Vec3 foot =
        onGrid(nearSpotAt(frame, camera, rises ? pointer.pressedAt : pointer.position), step).point;
    const Vec3 across = acrossDirection(frame, camera);
    double length = nearestRoundLength(clickedRampPixels * camera.pixelSizeAt(foot));
    double degrees = clickedRampDegrees;
    Vec3 downhill = across;
    if (pointer.dragged) {
        const Vec3 up =
            uprightOffset(foot, frame, camera, rises ? pointer.position : pointer.pressedAt);
        length = tidied(std::max({roundedTo(up.norm(), step), step, camera.pixelSizeAt(foot)}));
        degrees = wholeDegrees(std::atan2(std::abs(up.z()), up.head<2>().norm()), step > 0);
        downhill = up.dot(across) > 0 ? Vec3(-across) : across;
    } else {
        foot += roundedTo(length / 2, step) * across; // centred on the click, like any other thing
    }
    const double thickness = tidied(rampThicknessShare * length);
    // A planar world turns things about y alone, so there a ramp that rises to the right is
    // mirrored.
    const bool mirrored = frame.scene->world.planar && downhill.x() < 0;
    const double top = mirrored ? length : -length;
    const Body body{.name = tr("ramp").toStdString(),
                    .shape = Prism{{{top, -thickness}, {0, -thickness}, {0, 0}, {top, 0}},
                                   tidied(rampWidthShare * length)},
                    .pose = {foot, mirrored ? turnAbout(Vec3::UnitY(), -degrees * oneDegree)
                                            : headingOf(downhill) *
                                                  turnAbout(Vec3::UnitY(), degrees * oneDegree)}};
    return {{body},
            {.labels = {{body.pose.toWorld({top, 0, 0}),
                         tr("%1°, %2").arg(degrees).arg(lengthText(length))}}}};
}

ToolInfo PendulumTool::info() const {
    return {"tool-pendulum", tr("Pendulum"), "",
            tr("Click to hang a pendulum, or drag from pivot to bob. Ctrl snaps, Esc cancels."),
            true};
}

CreateTool::Draft PendulumTool::draftFor(const Gesture& gesture) const {
    const auto& [frame, camera, pointer, held, step] = gesture;
    Span span =
        hungClear(frame, camera, pointer.pressedAt,
                  pointer.dragged ? pointer.position : pointer.pressedAt + clickedPendulumReach);
    const Vec3 across = acrossDirection(frame, camera);
    const Vec3 reach = span.vector();
    const double length = tidied(
        std::max({roundedTo(reach.norm(), step), step, camera.pixelSizeAt(span.from.point)}));
    const double degrees = wholeDegrees(std::atan2(reach.dot(across), -reach.z()), step > 0);
    const Vec3 arm = length * (std::sin(degrees * oneDegree) * across -
                               std::cos(degrees * oneDegree) * Vec3::UnitZ());
    span.from.point = onGrid(span.from.point, step);
    span.to.point = span.from.point + arm;
    const Vec3 pivot = span.from.point + liftToSwing(span, frame);

    const Body bob{.name = tr("bob").toStdString(),
                   .shape = Sphere{tidied(bobRadiusShare * length)},
                   .pose = {pivot + arm},
                   .rigidbody = Rigidbody{}};
    const Joint rod{
        .name = tr("rod").toStdString(), .type = Rod{}, .a = draftId(0), .anchorB = pivot};
    return {{bob, rod},
            {.strokes = {guideRing(pivot), guideLine({pivot, pivot + arm})},
             .labels = {{pivot, tr("%1°, %2").arg(std::abs(degrees)).arg(lengthText(length))}}}};
}

} // namespace polhode::ui
