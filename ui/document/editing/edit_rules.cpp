#include "ui/document/editing/edit_rules.h"

#include "physics/core/error.h"
#include "physics/io/scene_assets.h"
#include "physics/run/battle/set_down.h"
#include "physics/run/channels.h"
#include "physics/run/run_alike.h"
#include "physics/scene/edit/follow_edit.h"
#include "physics/scene/lesson.h"
#include "physics/scene/validate.h"

namespace polhode::ui {

void admitScene(Scene& scene, const std::filesystem::path& file) {
    dropUnknownChannels(scene);
    validate(scene);
    try {
        checkCharts(scene);
    } catch (const InputError& error) {
        throw InputError("",
                         std::string("a chart could no longer name its channel: ") + error.what());
    }
    loadAssets(scene, file);
}

void completeEdit(const Scene& before, Scene& after) {
    followEdit(before, after);
    keepTopsDown(before, after);
}

InputError lockRefusal() {
    return {"", "this lesson is locked; only its sliders, instruments and charts can be changed"};
}

void requireUnlocked(const Scene& before, const Scene& after) {
    if (!isLocked(before) || !isLocked(after)) {
        return;
    }
    Scene allowed = before;
    for (const Id id : slidersOf(before)) {
        if (const Parameter* moved = findById(after.parameters, id)) {
            findById(allowed.parameters, id)->value = moved->value;
        }
    }
    completeEdit(before, allowed);
    allowed.instruments = after.instruments;
    if (!playAlike(allowed, after) || !std::ranges::equal(allowed.parameters, after.parameters)) {
        throw lockRefusal();
    }
}

} // namespace polhode::ui
