#include "ui/document/experiment/stored.h"

#include "physics/core/error.h"
#include "physics/io/scene_file.h"
#include "physics/run/channels.h"
#include "physics/scene/things.h"
#include "ui/document/document.h"

#include <set>

namespace polhode::ui {

IdsByName idsByName(const Scene& scene) {
    IdsByName ids{{"world", Id::World}, {"match", Id::Match}};
    forEachList(scene, [&](const auto& list) {
        for (const auto& thing : list) {
            ids[thing.name] = thing.id;
        }
    });
    return ids;
}

Json storedChannel(const Scene& scene, const std::optional<Channel>& channel) {
    return channel && quantityOf(scene, *channel) != nullptr
               ? Json::array({nameOf(scene, channel->subject), channel->quantity})
               : Json();
}

std::optional<Channel> channelIn(const Scene& scene, const Json& json) {
    // The scene may have been edited as text.
    const IdsByName ids = idsByName(scene);
    const auto named = json.is_null() ? ids.end() : ids.find(json.at(0));
    if (named == ids.end()) {
        return std::nullopt;
    }
    const Channel channel{named->second, json.at(1)};
    return quantityOf(scene, channel) != nullptr ? std::optional(channel) : std::nullopt;
}

Json storedSeries(const Series& series) {
    return {{"time", series.x}, {"value", series.y}};
}

Series seriesIn(const Json& json) {
    Series series{json.at("time"), json.at("value")};
    expectStored(!series.empty() && series.x.size() == series.y.size() &&
                     std::ranges::is_sorted(series.x),
                 "its times must rise, and each have a value");
    return series;
}

Json storedNumber(std::optional<double> number) {
    return number ? Json(*number) : Json();
}

std::optional<double> numberIn(const Json& json) {
    return json.is_null() ? std::nullopt : std::optional(json.get<double>());
}

std::vector<double> numbersIn(const Json& json, std::size_t count) {
    expectStored(json.is_array() && json.size() == count, "a list has the wrong length");
    std::vector<double> numbers;
    numbers.reserve(count);
    for (const Json& each : json) {
        numbers.push_back(numberIn(each).value_or(std::numeric_limits<double>::quiet_NaN()));
    }
    return numbers;
}

Id idNamed(const IdsByName& ids, const Json& name) {
    const auto found = ids.find(name);
    if (found == ids.end()) {
        throw InputError("", "nothing is named " + name.dump());
    }
    return found->second;
}

void expectStored(bool holds, const char* cause) {
    if (!holds) {
        throw InputError("", cause);
    }
}

Scene namedAsNow(const Document& document, Scene studied) {
    std::map<Id, std::string> names;
    std::set<std::string> taken;
    for (const auto& [name, id] : idsByName(document.scene())) {
        names[id] = name;
        taken.insert(name);
    }
    forEachList(studied, [&](auto& list) {
        for (auto& thing : list) {
            const auto now = names.find(thing.id);
            thing.name = now != names.end() ? now->second : thing.name;
            while (now == names.end() && !taken.insert(thing.name).second) {
                thing.name += " (deleted)";
            }
        }
    });
    studied.view = {};
    adoptAssets(studied, document.scene());
    return studied;
}

Json storedScene(const Scene& studied, const QString& file) {
    return parseJson(
        formatInnerScene(file.isEmpty() ? studied : withPathsFrom(studied, file.toStdString())));
}

Scene sceneIn(Document& document, const Json& json) {
    const IdsByName ids = idsByName(document.scene());
    Scene scene = parseScene(json.dump(), [&](const std::string& name) {
        const auto found = ids.find(name);
        return found != ids.end() ? found->second : document.freshId();
    });
    scene.view = document.scene().view;
    dropUnknownChannels(scene);
    adoptAssets(scene, document.scene());
    loadAssets(scene, document.path().toStdString(), BadModels::StandIn);
    return scene;
}

} // namespace polhode::ui
