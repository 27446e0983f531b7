#include "physics/scene/scene.h"

#include <set>

namespace polhode {

std::string nameOf(const Scene& scene, Id id) {
    if (id == Id::Match) {
        return scene.match ? "match" : "";
    }
    std::string name = id == Id::World ? "world" : "";
    forEachList(scene, [&](const auto& list) {
        if (const auto* thing = findById(list, id)) {
            name = thing->name;
        }
    });
    return name;
}

Id nextId(const Scene& scene) {
    auto next = static_cast<std::uint32_t>(Id::FirstThing);
    forEachList(scene, [&](const auto& list) {
        for (const auto& thing : list) {
            next = std::max(next, static_cast<std::uint32_t>(thing.id) + 1);
        }
    });
    return Id{next};
}

std::string uniqueName(const Scene& scene, const std::string& stem) {
    std::set<std::string_view> taken{"world", "match"};
    forEachList(scene, [&](const auto& list) {
        for (const auto& thing : list) {
            taken.insert(thing.name);
        }
    });
    std::string name = stem;
    for (int number = 2; taken.contains(name); ++number) {
        name = stem + " " + std::to_string(number);
    }
    return name;
}

void removeThing(Scene& scene, Id id) {
    if (id == Id::World) {
        return;
    }
    forEachList(scene, [&](auto& list) {
        std::erase_if(list, [&](const auto& thing) { return thing.id == id; });
    });
    std::erase_if(scene.joints, [&](const Joint& joint) { return joint.a == id || joint.b == id; });
    std::erase_if(scene.forces, [&](const Force& force) { return force.body == id; });
    if (scene.match && (id == Id::Match || id == scene.match->stadium || scene.tops.size() < 2)) {
        scene.match.reset();
    }
    for (ChartSettings& chart : scene.view.charts) {
        for (std::vector<Channel>* channels : {&chart.channels, &chart.against}) {
            std::erase_if(*channels, [&](const Channel& channel) {
                return nameOf(scene, channel.subject).empty();
            });
        }
    }
}

bool hasMotion(const Scene& scene, Id id) {
    const Body* body = findById(scene.bodies, id);
    return body != nullptr
               ? body->rigidbody.has_value()
               : findById(scene.tops, id) != nullptr || findById(scene.softBodies, id) != nullptr;
}

} // namespace polhode
