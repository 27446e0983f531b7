#include "ui/tools/transform/rotate_tool.h"

#include "ui/drawing/camera.h"
#include "ui/tools/create/placement.h"
#include "ui/view/scene_view.h"

#include <QLocale>

namespace polhode::ui {
namespace {

constexpr int handleRingSegments = 48;
constexpr double turnSnapDegrees = 5;

} // namespace

ToolInfo RotateTool::info() const {
    return {"tool-rotate", tr("Rotate"), "E",
            tr("Click a body, then drag a ring to turn it. Ctrl snaps to 5°.")};
}

std::vector<HandleTool::Handle> RotateTool::handlesAt(const Vec3& pivot, const Frame& frame) const {
    const Camera& camera = view().camera();
    const double radius = armPixels * camera.pixelSizeAt(pivot);
    std::vector<Handle> handles;
    for (int number = 0; number < 3; ++number) {
        if (frame.scene->world.planar && number != 1) {
            continue;
        }
        // The far half of a ring would only be in the way of the near halves of the others.
        const Vec3 axis = Vec3::Unit(number);
        const bool whole = !isSeen(axis, pivot);
        const Vec3 nearest = perpendicularPart(whole ? camera.up() : camera.back(), axis);
        std::vector<Vec3> points;
        for (int i = 0; i <= handleRingSegments; ++i) {
            const double angle =
                (whole ? 2 : 1.15) * pi * (static_cast<double>(i) / handleRingSegments - 0.5);
            points.emplace_back(pivot + radius * (turnAbout(axis, angle) * nearest.normalized()));
        }
        handles.push_back({number, {line(std::move(points), number)}});
    }
    return handles;
}

double RotateTool::angleDragged(const Vec3& axis, const Vec3& pivot, const Pointer& pointer) const {
    const auto from = onPlane(pointer.pressedAt, pivot, axis);
    const auto to = onPlane(pointer.position, pivot, axis);
    if (from && to) {
        const Vec3 a = *from - pivot;
        const Vec3 b = *to - pivot;
        return std::atan2(a.cross(b).dot(axis), a.dot(b));
    }
    // A ring that is seen edge on is rolled by its near side.
    const Camera& camera = view().camera();
    return draggedAlong(axis.cross(camera.back()).normalized(), pivot, pointer) /
           (armPixels * camera.pixelSizeAt(pivot));
}

QString RotateTool::change(Manipulation& things, const Grip& grip, const Pointer& pointer) {
    const Vec3 axis = Vec3::Unit(grip.handle);
    double degrees = angleDragged(axis, grip.pivot, pointer) * 180 / pi;
    if (snaps(pointer)) {
        degrees = roundedTo(degrees, turnSnapDegrees);
    }
    things.turn(turnAbout(axis, degrees * pi / 180), grip.pivot);
    return tr("%1°").arg(QLocale().toString(degrees, 'f', snaps(pointer) ? 0 : 1));
}

} // namespace polhode::ui
