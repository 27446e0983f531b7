#include "ui/document/editing/edit_rules.h"

#include "physics/core/error.h"
#include "physics/io/scene_assets.h"
#include "physics/run/battle/set_down.h"
#include "physics/run/channels.h"
#include "physics/scene/edit/follow_edit.h"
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

} // namespace polhode::ui
