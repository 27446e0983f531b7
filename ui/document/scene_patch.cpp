#include "ui/document/scene_patch.h"

#include <set>
#include <type_traits>

namespace polhode::ui {

namespace {

/// The list in `scene` of the same kind of thing as the second argument.
template <class SceneType, class List>
auto& listLike(SceneType& scene, const List& /*kind*/) {
    std::conditional_t<std::is_const_v<SceneType>, const List, List>* found = nullptr;
    forEachList(scene, [&](auto& list) {
        if constexpr (std::is_same_v<std::remove_cvref_t<decltype(list)>, List>) {
            found = &list;
        }
    });
    return *found;
}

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
    const auto keepChanged = [](Side& side, const auto& list, const std::set<Id>& unchanged) {
        for (std::size_t place = 0; place < list.size(); ++place) {
            if (!unchanged.contains(list[place].id)) {
                listLike(side.part, list).push_back(list[place]);
                side.places[list[place].id] = place;
            }
        }
    };
    forEachList(before, [&](const auto& list) {
        const std::set<Id> unchanged = unchangedThings(list, listLike(after, list));
        keepChanged(before_, list, unchanged);
        keepChanged(after_, listLike(after, list), unchanged);
    });
}

Scene ScenePatch::exchange(const Scene& scene, const Side& out, const Side& in) const {
    Scene result = settingsDiffer_ ? in.part : withoutThings(scene);
    forEachList(result, [&](auto& list) {
        list = listLike(scene, list);
        std::erase_if(list, [&](const auto& thing) { return out.places.contains(thing.id); });
        for (const auto& thing : listLike(in.part, list)) {
            list.insert(list.begin() + static_cast<std::ptrdiff_t>(in.places.at(thing.id)), thing);
        }
    });
    return result;
}

} // namespace polhode::ui
