#include "physics/run/channels.h"

#include "physics/core/error.h"
#include "physics/core/text.h"
#include "physics/scene/lesson.h"
#include "physics/scene/property_path.h"
#include "physics/scene/things.h"

#include <ranges>

namespace polhode {
namespace {

[[noreturn]] void refuseQuantity(const Scene& scene, const Channel& channel) {
    std::vector<std::string_view> known;
    for (const Quantity* quantity : quantitiesOf(scene, channel.subject)) {
        known.emplace_back(quantity->key);
    }
    const bool isVector = std::ranges::find(known, channel.quantity + ".x") != known.end();
    throw InputError(channelName(scene, channel),
                     isVector ? "a vector's channels end in .x, .y or .z"
                              : "unknown channel" + didYouMean(channel.quantity, known));
}

} // namespace

std::string channelName(const Scene& scene, const Channel& channel) {
    return nameOf(scene, channel.subject) + "." + channel.quantity;
}

std::vector<Channel> parseChannels(const Scene& scene, std::string_view list) {
    std::vector<Channel> channels;
    while (!list.empty()) {
        const PropertyPath path = splitPath(scene, list);
        const std::size_t comma = std::min(path.rest.find(','), path.rest.size());
        channels.push_back({path.thing, std::string(path.rest.substr(0, comma))});
        if (quantityOf(scene, channels.back()) == nullptr) {
            refuseQuantity(scene, channels.back());
        }
        list = path.rest.substr(std::min(comma + 1, path.rest.size()));
    }
    return channels;
}

std::vector<Channel> allChannels(const Scene& scene) {
    std::vector<Id> subjects = idsIn(scene);
    subjects.insert(subjects.begin(), Id::World);
    std::vector<Channel> channels;
    for (const Id subject : subjects) {
        for (const Quantity* quantity : quantitiesOf(scene, subject)) {
            channels.push_back({subject, quantity->key});
        }
    }
    return channels;
}

void checkCharts(const Scene& scene) {
    for (const ChartSettings& chart : scene.view.charts) {
        std::vector<Channel> channels = chart.against;
        channels.insert(channels.end(), chart.channels.begin(), chart.channels.end());
        for (const Channel& channel : channels) {
            if (parseChannels(scene, channelName(scene, channel)) != std::vector{channel}) {
                throw InputError(channelName(scene, channel), "is not one channel");
            }
        }
    }
}

void dropUnknownChannels(Scene& scene) {
    dropUnknownFromLesson(scene);
    removeChannels(scene.view,
                   [&](const Channel& each) { return quantityOf(scene, each) == nullptr; });
}

} // namespace polhode
