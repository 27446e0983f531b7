#include "ui/document/editing/groups.h"

#include "physics/scene/things.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

namespace polhode::ui {

namespace {

using GroupSizes = std::map<std::string, std::size_t>;

template <class SceneType, class Visitor>
void forEachGroupName(SceneType& scene, Visitor visit) {
    forEachThing(scene, [&]<class Thing>(Thing& thing) {
        if constexpr (SolidThing<std::remove_const_t<Thing>>) {
            if (!thing.appearance.group.empty()) {
                visit(thing.appearance.group);
            }
        }
    });
}

GroupSizes groupSizesIn(const Scene& scene) {
    GroupSizes sizes;
    forEachGroupName(scene, [&](const std::string& name) { ++sizes[name]; });
    return sizes;
}

FreeNames freeGroupNames(const GroupSizes& sizes) {
    FreeNames names{Scene()};
    for (const auto& [name, size] : sizes) {
        names.take(name);
    }
    return names;
}

} // namespace

std::string groupOf(const Scene& scene, Id id) {
    if (const Appearance* appearance = appearanceOf(scene, id)) {
        return appearance->group;
    }
    std::set<std::string> groups;
    for (const Id held : referencesOf(scene, id)) {
        groups.insert(groupOf(scene, held));
    }
    return groups.size() == 1 ? *groups.begin() : std::string();
}

std::vector<Id> withWholeGroups(const Scene& scene, std::span<const Id> ids) {
    std::set<std::string> groups;
    for (const Id id : ids) {
        groups.insert(groupOf(scene, id));
    }
    groups.erase("");
    std::vector<Id> whole(ids.begin(), ids.end());
    const std::unordered_set<Id> given(ids.begin(), ids.end());
    std::ranges::copy_if(idsIn(scene), std::back_inserter(whole), [&](Id id) {
        return !given.contains(id) && groups.contains(groupOf(scene, id));
    });
    return whole;
}

std::string freeGroupName(const Scene& scene, const std::string& stem) {
    return freeGroupNames(groupSizesIn(scene)).take(stem);
}

void setGroup(Scene& scene, std::span<const Id> ids, const std::string& name) {
    for (const Id id : ids) {
        if (Appearance* appearance = appearanceOf(scene, id)) {
            appearance->group = name;
        }
    }
}

void regroupCopies(const Scene& scene, std::span<Scene> copies) {
    const GroupSizes present = groupSizesIn(scene);
    FreeNames names = freeGroupNames(present);
    for (Scene& copy : copies) {
        std::map<std::string, std::string> renamed;
        for (const auto& [name, size] : groupSizesIn(copy)) {
            const auto original = present.find(name);
            const bool isWhole = original != present.end() && size >= original->second;
            renamed[name] = isWhole ? names.takeForCopy(name) : name;
        }
        forEachGroupName(copy, [&](std::string& name) { name = renamed.at(name); });
    }
}

} // namespace polhode::ui
