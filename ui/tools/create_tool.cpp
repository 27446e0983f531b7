#include "ui/tools/create_tool.h"

#include "physics/core/error.h"
#include "physics/run/set_down.h"
#include "physics/scene/validate.h"
#include "ui/document/colors.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/view/camera.h"
#include "ui/view/scene_view.h"
#include "ui/view/theme.h"
#include "ui/view/wires.h"

namespace polhode::ui {
namespace {

constexpr double guideWidthPixels = 2.5;
constexpr double guideRingPixels = 6;

template <class Solid>
void appendSolid(std::vector<Solid>& list, Solid solid, bool moves, const Color& color) {
    if (moves) {
        solid.appearance.color = color;
    }
    list.push_back(std::move(solid));
}

/// Scenery keeps its automatic grey. `holder` is the thing's own id unless it follows another.
template <class Kind>
void appendThing(Scene& scene, Kind thing, Id id, Id holder, const Color& color) {
    thing.id = id;
    thing.name = uniqueName(scene, thing.name);
    if constexpr (std::is_same_v<Kind, Body>) {
        appendSolid(scene.bodies, thing, thing.rigidbody.has_value(), color);
    } else if constexpr (std::is_same_v<Kind, Top>) {
        appendSolid(scene.tops, std::move(thing), true, color);
    } else if constexpr (std::is_same_v<Kind, SoftBody>) {
        appendSolid(scene.softBodies, std::move(thing), true, color);
    } else if constexpr (std::is_same_v<Kind, Joint>) {
        thing.a = holder == id ? thing.a : holder;
        scene.joints.push_back(std::move(thing));
    } else {
        scene.forces.push_back(std::move(thing));
    }
}

} // namespace

void CreateTool::cancel() {
    view().setSketch({});
}

void CreateTool::preview(Draft draft) const {
    auto ghosts = std::make_shared<Scene>();
    ghosts->world = document().scene().world;
    const Color color = freshColor(document().scene());
    for (const Thing& thing : draft.things) {
        const Id id = nextId(*ghosts);
        std::visit([&](const auto& kind) { appendThing(*ghosts, kind, id, id, color); }, thing);
    }
    ghosts->joints.clear();
    ghosts->forces.clear();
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
    try {
        document().edit(tr("Add %1").arg(info().text), [&](Scene& scene) {
            for (const Thing& thing : draft.things) {
                ids.push_back(document().freshId());
                std::visit(
                    [&](const auto& kind) {
                        appendThing(scene, kind, ids.back(), ids.front(), freshColor(scene));
                    },
                    thing);
            }
            if (document().run().isAtStart()) {
                keepTopsDown(document().scene(), scene);
            }
        });
    } catch (const InputError& error) {
        tell(QString::fromUtf8(error.what()), pixel);
        return false;
    }
    document().select({ids.front()});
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
    const Camera& camera = view().camera();
    const Vec3 spoke = guideRingPixels * camera.pixelSizeAt(center) * camera.right();
    return guideLine(arcLine(center, spoke, camera.back(), 2 * pi));
}

} // namespace polhode::ui
