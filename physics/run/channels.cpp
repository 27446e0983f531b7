#include "physics/run/channels.h"

#include "physics/core/error.h"
#include "physics/core/text.h"
#include "physics/run/quantities.h"
#include "physics/scene/as_placed.h"
#include "physics/scene/property_path.h"

#include <map>

namespace polhode {
namespace {

/// More curves than this on one chart cannot be told apart.
constexpr std::size_t maxDefaultSubjects = 4;

std::optional<SubjectKind> kindOf(const Scene& scene, Id id) {
    if (id == Id::World) {
        return SubjectKind::World;
    }
    if (findById(scene.bodies, id) != nullptr || findById(scene.tops, id) != nullptr) {
        return SubjectKind::Body;
    }
    if (findById(scene.softBodies, id) != nullptr) {
        return SubjectKind::SoftBody;
    }
    return findById(scene.joints, id) != nullptr ? std::optional(SubjectKind::Joint) : std::nullopt;
}

std::optional<std::size_t> rowOf(SubjectKind kind, std::string_view key) {
    static const auto rows = [] {
        std::map<std::pair<SubjectKind, std::string_view>, std::size_t> index;
        for (const Quantity& quantity : quantityTable()) {
            index.emplace(std::pair(quantity.subject, std::string_view(quantity.key)),
                          index.size());
        }
        return index;
    }();
    const auto found = rows.find({kind, key});
    return found != rows.end() ? std::optional(found->second) : std::nullopt;
}

/// Each kind of joint has at most one of the three coordinates.
bool suits(const Joint& joint, std::string_view key) {
    return key == "force" || (key == "length" && hasLength(joint)) ||
           (key == "angle" && joint.type == JointType::Hinge) ||
           (key == "travel" && joint.type == JointType::Slider);
}

/// Ids are usually handed out in list order, so the guess saves a search.
template <class Sample>
std::optional<std::size_t> sampleIndex(const std::vector<Sample>& samples, Id id) {
    if (samples.empty()) {
        return std::nullopt;
    }
    const auto guess = static_cast<std::size_t>(id) - static_cast<std::size_t>(samples[0].id);
    const Sample* found =
        guess < samples.size() && samples[guess].id == id ? &samples[guess] : findById(samples, id);
    return found != nullptr ? std::optional<std::size_t>(found - samples.data()) : std::nullopt;
}

[[noreturn]] void refuseQuantity(const Scene& scene, const Channel& channel) {
    std::vector<std::string_view> known;
    for (const Quantity& quantity : quantityTable()) {
        if (quantityOf(scene, {channel.subject, quantity.key}) == &quantity) {
            known.emplace_back(quantity.key);
        }
    }
    const bool isVector = std::ranges::find(known, channel.quantity + ".x") != known.end();
    throw InputError(channelName(scene, channel),
                     isVector ? "a vector's channels end in .x, .y or .z"
                              : "unknown channel" + didYouMean(channel.quantity, known));
}

/// Tops and soft bodies come first, since they are what one came to see.
std::vector<Id> firstMovingBodies(const Scene& scene) {
    std::vector<Id> ids;
    ids.reserve(scene.tops.size() + scene.softBodies.size() + scene.bodies.size());
    for (const Top& top : scene.tops) {
        ids.push_back(top.id);
    }
    for (const SoftBody& body : scene.softBodies) {
        ids.push_back(body.id);
    }
    for (const Body& body : scene.bodies) {
        if (body.rigidbody && body.rigidbody->motion == Motion::Dynamic) {
            ids.push_back(body.id);
        }
    }
    ids.resize(std::min(ids.size(), maxDefaultSubjects));
    return ids;
}

} // namespace

const Quantity* quantityOf(const Scene& scene, const Channel& channel) {
    const std::optional<SubjectKind> kind = kindOf(scene, channel.subject);
    const std::optional<std::size_t> row = kind ? rowOf(*kind, channel.quantity) : std::nullopt;
    if (kind == SubjectKind::Joint &&
        !suits(*findById(scene.joints, channel.subject), channel.quantity)) {
        return nullptr;
    }
    return row ? &quantityTable()[*row] : nullptr;
}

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
    std::vector<Channel> channels;
    const auto add = [&](Id id, SubjectKind kind) {
        for (const Quantity& quantity : quantityTable()) {
            if (quantity.subject == kind) {
                channels.push_back({id, quantity.key});
            }
        }
    };
    add(Id::World, SubjectKind::World);
    for (const Body& body : scene.bodies) {
        add(body.id, SubjectKind::Body);
    }
    for (const Top& top : scene.tops) {
        add(top.id, SubjectKind::Body);
    }
    for (const SoftBody& body : scene.softBodies) {
        add(body.id, SubjectKind::SoftBody);
    }
    for (const Joint& joint : scene.joints) {
        for (const Quantity& quantity : quantityTable()) {
            if (quantity.subject == SubjectKind::Joint && suits(joint, quantity.key)) {
                channels.push_back({joint.id, quantity.key});
            }
        }
    }
    return channels;
}

double readChannel(const Frame& frame, const Channel& channel) {
    if (const auto& [places, values] = frame.stored; places) {
        const auto found = places->find(channel);
        return found != places->end() ? values[found->second]
                                      : std::numeric_limits<double>::quiet_NaN();
    }
    if (const auto soft = sampleIndex(frame.softBodies, channel.subject)) {
        const std::optional<std::size_t> softRow = rowOf(SubjectKind::SoftBody, channel.quantity);
        return softRow ? quantityReaders()[*softRow](frame, *soft)
                       : std::numeric_limits<double>::quiet_NaN();
    }
    // No key belongs to both bodies and joints.
    const std::optional<std::size_t> jointRow = rowOf(SubjectKind::Joint, channel.quantity);
    const bool ofWorld = channel.subject == Id::World;
    std::optional<std::size_t> subject = 0;
    std::optional<std::size_t> row =
        rowOf(ofWorld ? SubjectKind::World : SubjectKind::Body, channel.quantity);
    if (!ofWorld) {
        subject = jointRow ? sampleIndex(frame.joints, channel.subject)
                           : sampleIndex(frame.bodies, channel.subject);
        row = jointRow ? jointRow : row;
    }
    return subject && row ? quantityReaders()[*row](frame, *subject)
                          : std::numeric_limits<double>::quiet_NaN();
}

std::vector<ChartSettings> chartsOf(const Scene& scene, std::span<const Id> selection) {
    if (!scene.view.charts.empty()) {
        return scene.view.charts;
    }
    std::vector<Id> subjects;
    for (const Id id : selection) {
        if (subjects.size() < 2 * maxDefaultSubjects && hasMotion(scene, id)) {
            subjects.push_back(id);
        }
    }
    if (subjects.empty()) {
        subjects = firstMovingBodies(scene);
    }
    const auto isApproximate = [&](Id id) { return findById(scene.softBodies, id) != nullptr; };
    const bool allSoft = !subjects.empty() && std::ranges::all_of(subjects, isApproximate);
    std::vector<ChartSettings> charts{{allSoft ? "Height" : "Spin"}, {"Velocity"}, {"Energy"}};
    for (const Id id : subjects) {
        if (allSoft || !isApproximate(id)) {
            charts[0].channels.push_back({id, allSoft ? "center_of_mass.z" : "spin"});
        }
        charts[1].channels.push_back({id, "speed"});
        charts[2].channels.push_back({id, "energy.total"});
    }
    return charts;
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
    for (ChartSettings& chart : scene.view.charts) {
        for (std::vector<Channel>* channels : {&chart.channels, &chart.against}) {
            std::erase_if(*channels,
                          [&](const Channel& each) { return quantityOf(scene, each) == nullptr; });
        }
    }
}

} // namespace polhode
