#include "ui/document/editing/scene_patch.h"

#include <set>
#include <type_traits>

namespace polhode::ui {

namespace {

Scene withoutThings(Scene scene) {
    forEachList(scene, [](auto& list) { list = std::remove_cvref_t<decltype(list)>(); });
    return scene;
}

/// The things that are equal in both lists, and in the same order.
template <class List>
std::set<Id> unchangedThings(const List& before, const List& after) {
    std::map<Id, std::size_t> places;
    for (std::size_t place = 0; place < after.size(); ++place) {
        places[after[place].id] = place;
    }
    std::set<Id> unchanged;
    std::size_t earliest = 0;
    for (const auto& thing : before) {
        const auto found = places.find(thing.id);
        if (found != places.end() && found->second >= earliest && after[found->second] == thing) {
            unchanged.insert(thing.id);
            earliest = found->second + 1;
        }
    }
    return unchanged;
}

} // namespace

ScenePatch::ScenePatch(const Scene& before, const Scene& after)
    : settingsDiffer_(withoutThings(before) != withoutThings(after)) {
    if (settingsDiffer_) {
        before_.part = withoutThings(before);
        after_.part = withoutThings(after);
    }
    const auto keepChanged = []<class Thing>(Side& side, const std::vector<Thing>& list,
                                             const std::set<Id>& unchanged) {
        for (std::size_t place = 0; place < list.size(); ++place) {
            if (!unchanged.contains(list[place].id)) {
                listOf<Thing>(side.part).push_back(list[place]);
                side.places[list[place].id] = place;
            }
        }
    };
    forEachList(before, [&]<class Thing>(const std::vector<Thing>& list) {
        const std::set<Id> unchanged = unchangedThings(list, listOf<Thing>(after));
        keepChanged(before_, list, unchanged);
        keepChanged(after_, listOf<Thing>(after), unchanged);
    });
}

Scene ScenePatch::exchange(const Scene& scene, const Side& out, const Side& in) const {
    Scene result = settingsDiffer_ ? in.part : withoutThings(scene);
    forEachList(result, [&]<class Thing>(std::vector<Thing>& list) {
        // Each thing that comes in goes to its own place, and those that stay fill the gaps.
        const std::vector<Thing>& incoming = listOf<Thing>(in.part);
        auto next = incoming.begin();
        const auto takeDue = [&] {
            while (next != incoming.end() && in.places.at(next->id) == list.size()) {
                list.push_back(*next++);
            }
        };
        list.clear();
        takeDue();
        for (const Thing& thing : listOf<Thing>(scene)) {
            if (!out.places.contains(thing.id)) {
                list.push_back(thing);
                takeDue();
            }
        }
    });
    return result;
}

} // namespace polhode::ui
