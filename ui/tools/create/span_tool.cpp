#include "ui/tools/create/span_tool.h"

#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/view/scene_view.h"

namespace polhode::ui {

Span SpanTool::Gesture::attached() const {
    if (held && !pointer.dragged) {
        return {*held, worldEnd(held->point)};
    }
    auto dropped = bodyEndAt(frame, camera, pointer.position);
    if (dropped && held && dropped->id == held->id) {
        dropped.reset();
    }
    return spanBetween(frame, camera, held, pointer.pressedAt, dropped, pointer.position, step);
}

CreateTool::Draft SpanTool::draftAt(const Pointer& pointer) const {
    const auto frame = document().run().frame();
    const Camera& camera = view().camera();
    return draftFor({*frame, camera, pointer, held_ ? carriedAlong(*held_, *frame) : std::nullopt,
                     snapStep(pointer)});
}

void SpanTool::press(const Pointer& pointer) {
    held_ = bodyEndAt(*document().run().frame(), view().camera(), pointer.position);
    drag(pointer);
}

} // namespace polhode::ui
