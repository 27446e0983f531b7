#include "physics/io/scene_file.h"

#include "physics/io/atomic_file.h"
#include "physics/io/file_bytes.h"
#include "physics/io/format_version.h"
#include "physics/io/scene_assets.h"
#include "physics/io/scene_reader.h"
#include "physics/io/scene_writer.h"
#include "physics/io/value_reader.h"
#include "physics/scene/as_placed.h"
#include "physics/scene/validate.h"

#include <fmt/format.h>

namespace polhode {
namespace {

constexpr int formatVersion = 1;

} // namespace

Scene parseScene(std::string_view text) {
    Json json = parseJson(text);
    expectJson(json.is_object(), "a scene, which is an object in braces", json);
    takeVersion(json, formatVersion);
    Scene scene;
    SceneReader(scene).readNode(json, {&sceneTable(), &scene});
    validate(scene);
    return scene;
}

std::string formatScene(const Scene& scene) {
    Scene placed = withJointsAsPlaced(scene);
    auto entries = SceneWriter(placed).entries({&sceneTable(), &placed}, 1);
    entries.insert(entries.begin(), fmt::format("\"version\": {}", formatVersion));
    return blockOf(entries, "{}", 0) + "\n";
}

Scene readSceneFile(const std::filesystem::path& file) {
    const std::string text = readFileBytes(file.string());
    try {
        Scene scene = parseScene(text);
        loadAssets(scene, file);
        return scene;
    } catch (const InputError& error) {
        throw error.within(file.string());
    }
}

void writeSceneFile(const Scene& scene, const std::filesystem::path& file) {
    const std::string text = formatScene(withPathsFrom(scene, file));
    AtomicFile output(file);
    output.stream() << text;
    output.commit();
}

} // namespace polhode
