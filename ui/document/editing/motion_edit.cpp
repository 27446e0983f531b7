#include "ui/document/editing/motion_edit.h"

#include "ui/document/document.h"
#include "ui/document/run.h"

namespace polhode::ui {

bool changesOnlyRun(const Document& document, Id id) {
    return !document.run().isAtStart() && hasMotion(document.scene(), id);
}

void toggleFrozen(Document& document, Id id) {
    const auto frame = document.run().frame();
    const BodySample* now = findById(frame->bodies, id);
    if (now == nullptr || !hasMotion(document.scene(), id)) {
        return;
    }
    const bool frozen = now->motion == Motion::Static;
    const SetMotion motion{.id = id, .motion = frozen ? Motion::Dynamic : Motion::Static};
    if (changesOnlyRun(document, id)) {
        document.run().send(motion);
        return;
    }
    document.edit(frozen ? Document::tr("Release") : Document::tr("Freeze"),
                  [&](Scene& scene) { setStartingMotion(scene, motion); });
}

} // namespace polhode::ui
