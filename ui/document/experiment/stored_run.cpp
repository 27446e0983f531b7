#include "ui/document/experiment/stored_run.h"

#include "physics/property/value.h"
#include "physics/run/channels.h"
#include "physics/scene/things.h"
#include "ui/document/colors.h"
#include "ui/document/experiment/stored.h"

#include <cmath>

namespace polhode::ui {
namespace {

/// About 20 MB of text.
constexpr std::size_t mostStoredReadings = 1'000'000;

std::vector<const Frame*> thinned(const std::deque<Frame>& samples, std::size_t channels) {
    const std::size_t most = std::max<std::size_t>(mostStoredReadings / channels, 2);
    const std::size_t stride = (samples.size() + most - 1) / most;
    std::vector<const Frame*> taken;
    for (std::size_t i = 0; i < samples.size(); i += stride) {
        taken.push_back(&samples[i]);
    }
    return taken;
}

/// For the trails.
void placeBodies(const Scene& scene, Frame& frame) {
    for (const Id id : idsIn(scene)) {
        const auto at = [&](const char* key) { return readChannel(frame, {id, key}); };
        const Vec3 center(at("center_of_mass.x"), at("center_of_mass.y"), at("center_of_mass.z"));
        if (center.allFinite()) {
            frame.bodies.push_back({.id = id, .centerOfMass = center});
        }
    }
}

Json storedRun(const Scene& scene, const Recording& run, std::size_t runs) {
    const std::vector<Channel> channels = allChannels(scene);
    const std::vector<const Frame*> samples = thinned(run.samples(), runs * channels.size());
    Json json{{"time", Json::array()}, {"channels", Json::object()}};
    for (const Frame* sample : samples) {
        json["time"].push_back(sample->time);
    }
    std::vector<double> values(samples.size());
    std::map<Id, std::string> names;
    for (const auto& [name, id] : idsByName(scene)) {
        names[id] = name;
    }
    for (const Channel& channel : channels) {
        std::ranges::transform(samples, values.begin(), [&](const Frame* sample) {
            return readChannel(*sample, channel, scene);
        });
        const std::string& name = names[channel.subject];
        const bool constant = std::ranges::count(values, values.front()) == std::ssize(values);
        if (!std::ranges::all_of(values, [](double value) { return std::isnan(value); })) {
            json["channels"][name][channel.quantity] =
                constant ? Json(values.front()) : Json(values);
        }
    }
    return json;
}

Recording runIn(const Scene& scene, const Json& json, std::size_t budget) {
    const std::vector<double> times = json.at("time");
    expectStored(std::ranges::is_sorted(times) && !times.empty() && times.front() >= 0,
                 "its times must rise");
    auto places = std::make_shared<std::map<Channel, std::size_t>>();
    std::vector<std::vector<double>> columns;
    const IdsByName ids = idsByName(scene);
    for (const auto& [name, quantities] : json.at("channels").items()) {
        const Id subject = idNamed(ids, name);
        for (const auto& [quantity, values] : quantities.items()) {
            expectStored((columns.size() + 1) * times.size() <= 8 * mostStoredReadings,
                         "it is too large");
            (*places)[{subject, quantity}] = columns.size();
            columns.push_back(values.is_number() ? std::vector(times.size(), values.get<double>())
                                                 : numbersIn(values, times.size()));
        }
    }
    const auto shared = std::make_shared<const Scene>(scene);
    Recording run(budget);
    for (std::size_t i = 0; i < times.size(); ++i) {
        Frame frame{.time = times[i], .scene = shared, .stored = {places, {}}};
        frame.stored.values.reserve(columns.size());
        for (const std::vector<double>& column : columns) {
            frame.stored.values.push_back(column[i]);
        }
        placeBodies(scene, frame);
        run.append(std::move(frame));
    }
    return run;
}

} // namespace

Json storedRuns(const Scene& scene, const std::vector<KeptRun>& runs) {
    Json all;
    for (const KeptRun& run : runs) {
        Json json = storedRun(scene, run.recording, runs.size());
        json["name"] = run.name.toStdString();
        json["color"] = run.color.name().toStdString();
        all.push_back(std::move(json));
    }
    return all;
}

std::vector<KeptRun> runsIn(const Scene& scene, const Json& json, std::size_t budget) {
    expectStored(json.is_array() && json.size() <= mostKeptRuns,
                 "it must be a list of at most seven runs");
    std::vector<KeptRun> runs;
    for (const Json& stored : json) {
        KeptRun& run = addKeptRun(runs, runIn(scene, stored, budget / json.size()));
        run.name = QString::fromStdString(stored.at("name"));
        run.color = toQColor(parseColor(stored.at("color").get<std::string>()));
    }
    return runs;
}

} // namespace polhode::ui
