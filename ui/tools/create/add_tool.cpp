#include "ui/tools/create/add_tool.h"

#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/view/scene_view.h"

namespace polhode::ui {

CreateTool::Draft AddTool::draftAt(const Pointer& pointer) const {
    const auto frame = document().run().frame();
    const Camera& camera = view().camera();
    const double step = snapStep(pointer);
    Gesture gesture{*frame,
                    onGrid(carriedAlong(spot_, *frame), step),
                    {},
                    camera.pixelSizeAt(spot_.point),
                    step};
    if (pointer.dragged) {
        gesture.drag = onGrid(dragFrom(spot_, *frame, camera, pointer.position), step);
    }
    return draftFor(gesture);
}

void AddTool::press(const Pointer& pointer) {
    spot_ = spotAt(*document().run().frame(), view().camera(), pointer.position);
    drag(pointer);
}

} // namespace polhode::ui
