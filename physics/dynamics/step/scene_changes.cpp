#include "physics/dynamics/step/scene_changes.h"

#include "physics/scene/things.h"

#include <algorithm>
#include <unordered_map>

namespace polhode {
namespace {

template <class Thing>
bool actAlike(Thing first, const Thing& second) {
    first.name = second.name;
    if constexpr (SolidThing<Thing>) {
        first.appearance = second.appearance;
    }
    return first == second;
}

/// Parameters and meters are not compared themselves. They affect a run only through its live
/// formulas, and through the numbers that other formulas have already written into the scene.
bool haveSameLiveFormulas(const Scene& first, const Scene& second) {
    const auto acting = [](const Scene& scene) {
        std::vector<Formula> formulas = scene.formulas;
        std::erase_if(formulas, [](const Formula& formula) {
            return !formula.live || formula.onlyWatches();
        });
        for (Formula& formula : formulas) {
            formula.text.clear();
        }
        return formulas;
    };
    return acting(first) == acting(second);
}

} // namespace

void SceneChanges::add(const Scene& scene, Id id) {
    const std::vector<Id> held = referencesOf(scene, id);
    things_.insert(id);
    things_.insert(held.begin(), held.end());
}

template <class Thing>
void SceneChanges::compare(const Scene& before, const Scene& after) {
    const std::vector<Thing>& were = listOf<Thing>(before);
    const std::vector<Thing>& are = listOf<Thing>(after);
    reordered_ = reordered_ || !std::ranges::equal(were, are, {}, &Thing::id, &Thing::id);
    std::unordered_map<Id, const Thing*> unmatched;
    for (const Thing& thing : were) {
        unmatched.emplace(thing.id, &thing);
    }
    for (const Thing& thing : are) {
        const auto found = unmatched.find(thing.id);
        if (found != unmatched.end() && actAlike(*found->second, thing)) {
            unmatched.erase(found);
        } else {
            add(after, thing.id);
        }
    }
    for (const auto& [id, thing] : unmatched) {
        add(before, id);
    }
}

SceneChanges::SceneChanges(const Scene& before, const Scene& after)
    : world_(before.world != after.world ||
             !std::ranges::equal(before.fluids, after.fluids, actAlike<Fluid>) ||
             !haveSameLiveFormulas(before, after)) {
    forEachList(before, [&]<class Thing>(const std::vector<Thing>& /*list*/) {
        if constexpr (!std::is_same_v<Thing, Parameter> && !std::is_same_v<Thing, Meter> &&
                      !std::is_same_v<Thing, Instrument>) {
            compare<Thing>(before, after);
        }
    });
}

std::vector<bool> SceneChanges::affected(const Model& model) const {
    std::vector<bool> marks;
    marks.reserve(model.bodies.size());
    for (std::size_t body = 0; body < model.bodies.size(); ++body) {
        marks.push_back(world_ || things_.contains(model.bodies.idOf(body)));
    }
    return marks;
}

} // namespace polhode
