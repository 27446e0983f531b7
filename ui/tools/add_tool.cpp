#include "ui/tools/add_tool.h"

#include "physics/core/error.h"
#include "ui/document/colors.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/view/scene_view.h"

#include <QToolTip>

namespace polhode::ui {
namespace {

void addThing(Scene& scene, std::variant<Body, Top> thing, Id id, const Color& color) {
    std::visit(
        [&](auto& added) {
            added.id = id;
            added.name = uniqueName(scene, added.name);
            added.appearance.color = color;
        },
        thing);
    if (Body* body = std::get_if<Body>(&thing)) {
        scene.bodies.push_back(std::move(*body));
    } else {
        scene.tops.push_back(std::get<Top>(std::move(thing)));
    }
}

} // namespace

double AddTool::tidied(double value) {
    return QString::number(value, 'g', 2).toDouble();
}

AddTool::Draft AddTool::draftAt(const Pointer& pointer) const {
    const auto frame = document().run().frame();
    const Camera& camera = view().camera();
    Gesture gesture{*frame, carriedAlong(spot_, *frame), {}, camera.pixelSizeAt(spot_.point)};
    if (pointer.dragged) {
        gesture.drag = dragFrom(spot_, *frame, camera, pointer.position);
    }
    return draftFor(gesture);
}

void AddTool::press(const Pointer& pointer) {
    spot_ = spotAt(*document().run().frame(), view().camera(), pointer.position);
    drag(pointer);
}

void AddTool::drag(const Pointer& pointer) {
    Draft draft = draftAt(pointer);
    auto ghosts = std::make_shared<Scene>();
    ghosts->world = document().scene().world;
    addThing(*ghosts, draft.thing, Id::FirstThing, freshColor(document().scene()));
    draft.guides.ghosts = std::move(ghosts);
    view().setSketch(std::move(draft.guides));
}

void AddTool::release(const Pointer& pointer) {
    view().setSketch({});
    const Draft draft = draftAt(pointer);
    const Id id = document().freshId();
    try {
        document().edit(tr("Add %1").arg(info().text),
                        [&](Scene& scene) { addThing(scene, draft.thing, id, freshColor(scene)); });
        document().select({id});
    } catch (const InputError& error) {
        QToolTip::showText(view().mapToGlobal(pointer.position.toPoint()),
                           "<p>" + QString::fromUtf8(error.what()).toHtmlEscaped() + "</p>",
                           &view());
    }
}

void AddTool::cancel() {
    view().setSketch({});
}

} // namespace polhode::ui
