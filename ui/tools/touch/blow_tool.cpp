#include "ui/tools/touch/blow_tool.h"

#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/drawing/sketch.h"
#include "ui/tools/create/placement.h"
#include "ui/view/scene_view.h"

#include <utility>

namespace polhode::ui {
namespace {

/// A breeze that holds a flag out (m/s).
constexpr double usualBlowSpeed = 5;
constexpr double windArrowPixels = 56;
constexpr double windArrowGapPixels = 16;

} // namespace

BlowTool::BlowTool(Document& document, SceneView& view)
    : Tool(document, view), speed_(document, view,
                                   {"blow-speed", tr("Blow at"), tr("Speed of the wind"),
                                    tr("The speed of the wind that you blow, such as 5 m/s"),
                                    tr("the speed must be above 0 m/s")},
                                   Dimension::Speed, [] { return usualBlowSpeed; }) {}

ToolInfo BlowTool::info() const {
    return {"tool-blow", tr("Blow"), "B",
            tr("Hold the left button for wind to the right, the right button for wind to the left. "
               "Alt+drag orbits.")};
}

bool BlowTool::takes(const Pointer& pointer) const {
    return pointer.button == Qt::LeftButton ||
           (pointer.button == Qt::RightButton && !pointer.modifiers.testFlag(Qt::ShiftModifier));
}

void BlowTool::press(const Pointer& pointer) {
    Run& run = document().run();
    direction_ = (pointer.button == Qt::LeftButton ? 1 : -1) *
                 acrossDirection(*run.frame(), view().camera());
    pointer_ = pointer.position;
    run.play();
    run.send(Blow{speed_.value() * *direction_});
    view().redraw();
}

void BlowTool::drag(const Pointer& pointer) {
    pointer_ = pointer.position;
    view().redraw();
}

void BlowTool::release(const Pointer& /*pointer*/) {
    cancel();
}

void BlowTool::cancel() {
    // After a reset the wind has already stopped.
    if (std::exchange(direction_, std::nullopt) && !document().run().isAtStart()) {
        document().run().send(LetGo{});
    }
    view().redraw();
}

void BlowTool::addHandles(Sketch& sketch) const {
    if (!direction_ || document().run().isAtStart()) {
        return;
    }
    const Camera& camera = view().camera();
    const Vec3 at = camera.pointBeside(camera.settings().target, pointer_);
    const double pixel = camera.pixelSizeAt(at);
    const Vec3 arrow = windArrowPixels * pixel * *direction_;
    const Vec3 gap = windArrowGapPixels * pixel * camera.up();
    for (const Vec3& tail : {Vec3(at - gap), Vec3(at + arrow / 4), Vec3(at + gap)}) {
        sketch.strokes.push_back({.points = {tail, tail + arrow},
                                  .color = touchColor,
                                  .width = 3,
                                  .arrow = true,
                                  .onTop = true});
    }
    sketch.labels.push_back({at + gap, speed_.valueText()});
}

} // namespace polhode::ui
