#include "ui/tools/create/create_tool.h"

#include "physics/core/error.h"
#include "physics/scene/things.h"
#include "physics/scene/validate.h"
#include "ui/document/colors.h"
#include "ui/document/document.h"
#include "ui/document/editing/groups.h"
#include "ui/document/new_scene.h"
#include "ui/document/run.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/markers.h"
#include "ui/drawing/theme.h"
#include "ui/view/scene_view.h"

namespace polhode::ui {
namespace {

constexpr double guideWidthPixels = 2.5;
constexpr double guideRingPixels = 6;

/// Each gets a free name and the id that `freshId` gives, and whatever moves gets a colour.
std::vector<Id> appendThings(Scene& scene, const std::vector<AnyThing>& things,
                             const std::function<Id()>& freshId,
                             const std::function<Color()>& color) {
    FreeNames names(scene);
    std::vector<Id> ids;
    const auto append = [&]<class Thing>(Thing thing) {
        thing.id = ids.emplace_back(freshId());
        thing.name = names.take(thing.name);
        if constexpr (std::is_same_v<Thing, Joint>) {
            for (Id* end : {&thing.a, &thing.b}) {
                if (*end >= draftId(0)) {
                    *end = ids.at(static_cast<std::size_t>(*end) -
                                  static_cast<std::size_t>(draftId(0)));
                }
            }
        }
        if constexpr (std::is_same_v<Thing, Body>) {
            if (!thing.rigidbody && thing.material == Material()) {
                thing.material = sceneryMaterial(scene.world);
            }
        }
        const Color fresh = color();
        Thing& added = listOf<Thing>(scene).emplace_back(std::move(thing));
        if constexpr (SolidThing<Thing>) {
            if (hasMotion(scene, added.id)) {
                added.appearance.color = fresh;
            }
        }
    };
    for (const AnyThing& thing : things) {
        std::visit(append, thing);
    }
    return ids;
}

} // namespace

void CreateTool::cancel() {
    view().setSketch({});
}

void CreateTool::preview(Draft draft) const {
    auto ghosts = std::make_shared<Scene>();
    ghosts->world = document().scene().world;
    const Color color = freshColor(document().scene());
    // Only solids have ghosts.
    std::erase_if(draft.things, [](const AnyThing& thing) {
        return std::visit([]<class Thing>(const Thing&) { return !SolidThing<Thing>; }, thing);
    });
    appendThings(*ghosts, draft.things, [&] { return nextId(*ghosts); }, [&] { return color; });
    try {
        validate(*ghosts);
        draft.guides.ghosts = std::move(ghosts);
    } catch (const InputError&) {
        draft.guides.ghosts = nullptr; // such as an outline that crosses itself for the moment
    }
    view().setSketch(std::move(draft.guides));
}

bool CreateTool::commit(const Draft& draft, const QPointF& pixel) const {
    view().setSketch({});
    if (draft.things.empty()) {
        tell(draft.refusal, pixel);
        return false;
    }
    std::vector<Id> ids;
    const auto add = [&](Scene& scene) {
        ids = appendThings(
            scene, draft.things, [&] { return document().freshId(); },
            [&] { return freshColor(scene); });
        if (!draft.group.isEmpty()) {
            setGroup(scene, ids, freeGroupName(scene, draft.group.toStdString()));
        }
    };
    if (!document().edit(tr("Add %1").arg(info().text), add, refusalAt(pixel))) {
        return false;
    }
    document().selection().set({ids[draft.selected]});
    return true;
}

Stroke CreateTool::guideLine(std::vector<Vec3> points, bool arrow) const {
    return {.points = std::move(points),
            .color = viewThemeFor(view().palette(), view().font()).selection,
            .width = guideWidthPixels,
            .arrow = arrow,
            .onTop = true};
}

Stroke CreateTool::guideRing(const Vec3& center) const {
    return guideLine(ringLine(center, guideRingPixels, view().camera()));
}

} // namespace polhode::ui
