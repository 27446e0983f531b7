#include "ui/tools/create/top_tool.h"

#include "physics/scene/top/top_outline.h"
#include "ui/document/colors.h"
#include "ui/document/everyday.h"
#include "ui/kit/plot/scale.h"

#include <QLocale>

namespace polhode::ui {
namespace {

/// The arrow is as long as the way that the top would go in this time.
constexpr double arrowSeconds = 0.25;

} // namespace

ToolInfo TopTool::info() const {
    return {
        "tool-top", tr("Top"), "4",
        tr("Click where a top starts, or drag for its launch velocity. Ctrl snaps, Esc cancels."),
        true};
}

CreateTool::Draft TopTool::draftFor(const Gesture& gesture) const {
    const Vec3 drag = gesture.drag.value_or(Vec3::Zero());
    const double speed = tidied(drag.norm() / arrowSeconds);
    Top top{.name = tr("top").toStdString(),
            .appearance = {.trail = true},
            .velocity = speed * drag.normalized(),
            .spin = usualLaunchSpin,
            .tilt = usualLaunchTilt};
    top.position = restingPosition(outlineOf(top).whole(), launchPose(top).orientation,
                                   gesture.spot, gesture.frame);
    Draft draft{{top}};
    if (gesture.drag) {
        const Color color = freshColor(*gesture.frame.scene);
        const Vec3 end = gesture.spot.point + drag;
        draft.guides.strokes.push_back({.points = {gesture.spot.point, end},
                                        .color = {color.red, color.green, color.blue},
                                        .width = 3,
                                        .arrow = true,
                                        .onTop = true});
        draft.guides.labels.push_back({end, tr("%1 m/s").arg(QLocale().toString(speed))});
    }
    return draft;
}

} // namespace polhode::ui
