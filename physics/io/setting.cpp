#include "physics/io/setting.h"

#include "physics/core/text.h"
#include "physics/io/scene_assets.h"
#include "physics/io/scene_reader.h"
#include "physics/io/scene_writer.h"
#include "physics/io/value_reader.h"
#include "physics/scene/edit/follow_edit.h"
#include "physics/scene/formula/formulas.h"
#include "physics/scene/validate.h"

namespace polhode {
namespace {

/// On a command line nobody quotes "35 g" or "flat" twice over.
Json jsonFromText(std::string_view text, Kind kind) {
    if (kind == Kind::Text || kind == Kind::Reference) {
        return text;
    }
    text = trimmed(text);
    const bool isJson = text.find_first_of("[{\"") == 0 || Json::accept(text);
    return isJson ? parseJson(text) : Json(text);
}

} // namespace

void setFromText(Scene& scene, Id thing, std::string_view keys, std::string_view text) {
    const Slot slot = findSlot(nodeOf(scene, thing), keys);
    const Json json = jsonFromText(text, slot.row->kind);
    if (slot.component) {
        clearFormulas(scene, thing, keys);
        const bool byFormula = json.is_string() && isFormula(json.get<std::string>()) &&
                               slot.row->kind != Kind::Rotation && !slot.row->isWhole;
        slot.set(scene, byFormula ? 1 : readNumber(json, slot.row->dimension));
        if (byFormula) {
            setFormula(scene, {thing, std::string(keys.substr(0, keys.rfind('.'))), *slot.component,
                               json.get<std::string>()});
        }
        return;
    }
    try {
        SceneReader(scene).readKey(json, thing, keys);
    } catch (const InputError& error) {
        // The caller knows the path up to this key; keep only what lies beyond it.
        std::string_view message = error.what();
        message.remove_prefix(slot.row->key.size());
        throw InputError("", std::string(message.substr(message.find_first_not_of(".: "))));
    }
}

void applySetting(Scene& scene, std::string_view setting) {
    std::string_view path = setting.substr(0, setting.rfind('='));
    try {
        const auto [thing, rest] = splitPath(scene, path);
        const std::size_t keysStart = path.size() - rest.size();
        const std::size_t equals = setting.find('=', keysStart);
        if (equals == std::string_view::npos) {
            throw InputError("", "expected PATH=VALUE");
        }
        path = setting.substr(0, equals);
        setFromText(scene, thing, trimmed(path.substr(keysStart)), setting.substr(equals + 1));
    } catch (const InputError& error) {
        throw error.within(std::string(path));
    }
}

void applySettings(Scene& scene, std::span<const std::string> settings,
                   const std::string& sceneFile) {
    if (settings.empty()) {
        return;
    }
    const Scene before = scene;
    for (const std::string& setting : settings) {
        applySetting(scene, setting);
    }
    followFormulas(before, scene);
    validate(scene);
    loadAssets(scene, sceneFile);
    followPlaces(before, scene);
}

std::string formatValue(const Scene& scene, const Value& value) {
    return SceneWriter(scene).valueText(value);
}

} // namespace polhode
