#include "ui/tools/tool.h"

#include "ui/document/document.h"
#include "ui/document/editing/motion_edit.h"
#include "ui/document/run.h"
#include "ui/kit/shown_text.h"
#include "ui/tools/create/placement.h"
#include "ui/tools/transform/select_tool.h"
#include "ui/view/scene_view.h"

#include <QToolTip>

namespace polhode::ui {

std::function<void()> Tool::middleClickAt(const QPointF& position) {
    const auto id = thingAt(*document_.run().frame(), view_.camera(), position);
    if (!id) {
        return {};
    }
    return [this, position, id = *id] {
        if (findById(document_.scene().softBodies, id) != nullptr) {
            tell(QCoreApplication::translate(
                     "Freezing", "A soft body cannot be frozen. Hold it with the Pin tool."),
                 position);
            return;
        }
        toggleFrozen(document_, id);
    };
}

double Tool::snapStep(const Pointer& pointer) const {
    return snaps(pointer) ? placingStep(view_.camera()) : 0;
}

void tellAt(SceneView& view, const QString& text, const QPointF& position) {
    // The release that is being handled would close a tip that opened now.
    QMetaObject::invokeMethod(
        &view,
        [owner = &view, text, position] {
            QToolTip::showText(owner->mapToGlobal(position.toPoint()), plainToolTip(text), owner);
        },
        Qt::QueuedConnection);
}

} // namespace polhode::ui
