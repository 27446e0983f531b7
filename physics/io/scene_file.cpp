#include "physics/io/scene_file.h"

#include "physics/core/limits.h"
#include "physics/io/atomic_file.h"
#include "physics/io/file_bytes.h"
#include "physics/io/format_version.h"
#include "physics/io/packing.h"
#include "physics/io/scene_assets.h"
#include "physics/io/scene_reader.h"
#include "physics/io/scene_writer.h"
#include "physics/io/value_reader.h"
#include "physics/scene/formula/formulas.h"
#include "physics/scene/joint/as_placed.h"
#include "physics/scene/validate.h"

#include <fmt/format.h>

namespace polhode {

namespace {

/// The notes of version 1 are plain text. Escaped, they read the same as Markdown.
std::string asMarkdown(std::string_view plain) {
    std::string text;
    bool onlyDigits = true; // in this line so far, so that a sign could begin a list or a rule
    bool isIndent = true;
    for (const char letter : plain) {
        const bool isMarkup =
            std::string_view("\\`*_[]<>#|~&").find(letter) != std::string_view::npos ||
            (onlyDigits && std::string_view("-+=.)").find(letter) != std::string_view::npos);
        isIndent = isIndent && (letter == ' ' || letter == '\t');
        if (isIndent) {
            text += "\u00a0"; // an indent would begin a block of code
        } else {
            text += isMarkup ? std::string{'\\', letter} : std::string{letter};
        }
        onlyDigits = letter == '\n' || (onlyDigits && letter >= '0' && letter <= '9');
        isIndent = isIndent || letter == '\n';
    }
    return text;
}

std::vector<std::string> entriesOf(Scene scene) {
    auto entries = SceneWriter(scene).entries({&sceneTable(), &scene}, 1);
    entries.insert(entries.begin(), fmt::format("\"version\": {}", sceneFormatVersion));
    return entries;
}

} // namespace

Scene parseScene(std::string_view text, const IdSource& ids) {
    Json json = parseJson(text);
    expectJson(json.is_object(), "a scene, which is an object in braces", json);
    const int version = takeVersion(json, sceneFormatVersion);
    Scene scene;
    takeBundles(json);
    takeObject(json, "experiment", [&](const Json& experiment) {
        scene.experiment = std::make_shared<const std::string>(experiment.dump());
    });
    SceneReader(scene, ids).readNode(json, {&sceneTable(), &scene});
    if (version == 1) {
        scene.notes = asMarkdown(scene.notes);
    }
    settleFormulas(scene);
    validate(scene);
    return scene;
}

std::string formatInnerScene(Scene scene) {
    return blockOf(entriesOf(std::move(scene)), "{}", 0);
}

std::string formatScene(const Scene& scene) {
    std::vector<std::string> entries = entriesOf(withJointsAsPlaced(scene));
    if (scene.experiment) {
        entries.push_back("\"experiment\": " + *scene.experiment);
    }
    return fileWithBundles(std::move(entries));
}

Scene readSceneFile(const std::filesystem::path& file, BadModels bad) {
    const std::string text = readFileBytes(file.string());
    try {
        Scene scene = parseScene(text);
        loadAssets(scene, file, bad);
        settleFormulas(scene); // a formula may name the mass of a model
        return scene;
    } catch (const InputError& error) {
        throw error.within(file.string());
    }
}

void writeSceneFile(const Scene& scene, const std::filesystem::path& file) {
    const std::string text = formatScene(withPathsFrom(scene, file));
    if (text.size() > mostJsonValues) {
        // Never overwrite a readable file with one that is too large to read back.
        try {
            checkFileSize("", text.size());
            parseJson(text);
        } catch (const InputError& error) {
            throw error.within(file.string() + ": too large to save");
        }
    }
    AtomicFile output(file);
    output.stream() << text;
    output.commit();
}

} // namespace polhode
