#include "resources/examples/examples.h"

#include "physics/core/error.h"
#include "physics/core/invariant.h"
#include "physics/core/text.h"
#include "physics/io/file_bytes.h"
#include "physics/io/json_text.h"
#include "physics/io/scene_assets.h"
#include "physics/io/scene_file.h"
#include "physics/run/channels.h"

#include <QDir>
#include <QResource>

// Qt's macro works only outside any namespace. Without it a static library's resources are dropped.
static void linkExampleResources() {
    Q_INIT_RESOURCE(examples);
}

namespace polhode {
namespace {

QDir exampleFolder() {
    linkExampleResources();
    return {":/examples", "*.polhode", QDir::Name, QDir::Files};
}

void addExampleModels() {
    for (const QFileInfo& entry : QDir(exampleFolder().filePath("models")).entryInfoList()) {
        const QResource file(entry.filePath());
        addBuiltInFile(entry.fileName().toStdString(), {reinterpret_cast<const char*>(file.data()),
                                                        static_cast<std::size_t>(file.size())});
    }
}

Scene readExample(const QFileInfo& entry) {
    return parseScene(QResource(entry.filePath()).uncompressedData().toStdString());
}

Scene openExample(std::string_view name) {
    std::vector<std::string> names;
    for (const QFileInfo& entry : exampleFolder().entryInfoList()) {
        if (names.emplace_back(entry.baseName().toStdString()) == name) {
            Scene scene = readExample(entry);
            loadAssets(scene, {});
            return scene;
        }
    }
    const std::vector<std::string_view> known(names.begin(), names.end());
    throw InputError(std::string(builtInPrefix).append(name),
                     "no such example" + didYouMean(name, known));
}

} // namespace

std::vector<Example> examples() {
    addExampleModels();
    std::vector<Example> list;
    for (const QFileInfo& entry : exampleFolder().entryInfoList()) {
        const Scene scene = readExample(entry);
        list.push_back({entry.baseName().toStdString(), scene.title, scene.notes,
                        scene.view.lesson.has_value()});
    }
    return list;
}

const std::vector<Topic>& topics() {
    static const std::vector<Topic> all = [] {
        const std::vector<Example> known = examples();
        const QResource index(exampleFolder().filePath("topics.json"));
        std::vector<Topic> list;
        for (const Json& entry : parseJson(index.uncompressedData().toStdString())) {
            Topic& topic = list.emplace_back(Topic{entry.at("topic")});
            for (const Json& name : entry.at("examples")) {
                const auto found =
                    std::ranges::find(known, name.get<std::string>(), &Example::name);
                require(found != known.end(), "a topic lists only examples");
                topic.examples.push_back(*found);
            }
        }
        return list;
    }();
    return all;
}

Scene openScene(const std::string& source) {
    addExampleModels();
    Scene scene = source.starts_with(builtInPrefix)
                      ? openExample(source.substr(builtInPrefix.size()))
                      : readSceneFile(source, BadModels::StandIn);
    try {
        checkCharts(scene);
    } catch (const InputError& error) {
        throw error.within("view.charts").within(source);
    }
    return scene;
}

} // namespace polhode
