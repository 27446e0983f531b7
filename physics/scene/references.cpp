// The part of things.h that follows references between things.

#include "physics/scene/formula/formula_edits.h"
#include "physics/scene/lesson.h"
#include "physics/scene/thing_description.h"

namespace polhode {

namespace {

using IdSet = std::unordered_set<Id>;

/// Calls `visit(row, id)` on each reference of a thing that is not to the world.
template <class Thing, class Visitor>
void forEachReference(const Thing& thing, Visitor visit) {
    for (const Property& row : thingDescription<Thing>().table().rows) {
        if (row.kind == Kind::Reference && row.appliesTo(&thing)) {
            if (const Id id = std::get<Id>(row.get(&thing)); id != Id::World) {
                visit(row, id);
            }
        }
    }
}

/// How many of a thing's references are to these things, and how many it has in all.
template <class Thing>
std::pair<int, int> countReferences(const Thing& thing, const IdSet& ids) {
    std::pair<int, int> counts;
    forEachReference(thing, [&](const Property& /*row*/, Id id) {
        counts.first += ids.contains(id) ? 1 : 0;
        ++counts.second;
    });
    return counts;
}

} // namespace

std::vector<Id> referencesOf(const Scene& scene, Id id) {
    std::vector<Id> ids;
    visitThing(scene, id, [&](const auto& thing) {
        forEachReference(thing, [&](const Property& /*row*/, Id other) { ids.push_back(other); });
    });
    return ids;
}

// A kind refers only to those before it in `thingLists`, but for a gear, which refers to joints. So
// two passes over each list find all that depends on it.
void removeThings(Scene& scene, const std::vector<Id>& ids) {
    IdSet gone(ids.begin(), ids.end());
    gone.erase(Id::World);
    forEachList(scene, [&](auto& list) {
        for (int pass = 0; pass < 2; ++pass) {
            for (const auto& thing : list) {
                if (countReferences(thing, gone).first > 0) {
                    gone.insert(thing.id);
                }
            }
        }
    });
    const std::vector<Id> idle = metersReading(scene, gone);
    gone.insert(idle.begin(), idle.end());
    forEachList(scene, [&](auto& list) {
        std::erase_if(list, [&](const auto& thing) { return gone.contains(thing.id); });
    });
    if (scene.match && (gone.contains(Id::Match) || gone.contains(scene.match->stadium) ||
                        scene.tops.size() < 2)) {
        scene.match.reset();
    }
    std::erase_if(scene.formulas,
                  [&](const Formula& each) { return !isInScene(scene, each.thing); });
    removeChannels(scene.view, [&](const Channel& each) { return gone.contains(each.subject); });
    dropUnknownFromLesson(scene);
}

Scene extractThings(const Scene& scene, std::span<const Id> ids) {
    const IdSet wanted(ids.begin(), ids.end());
    IdSet taken;
    Scene part{.world = {.planar = scene.world.planar}};
    forEachThing(scene, [&]<class Thing>(const Thing& thing) {
        const auto [held, all] = countReferences(thing, taken);
        if (held == all && (all > 0 || wanted.contains(thing.id))) {
            taken.insert(thing.id);
            listOf<Thing>(part).push_back(thing);
        }
    });
    extractFormulas(scene, part);
    return part;
}

void renumberThings(Scene& scene, const std::function<Id()>& freshId) {
    std::unordered_map<Id, Id> fresh;
    forEachThing(scene, [&](auto& thing) {
        const Id id = freshId();
        fresh[std::exchange(thing.id, id)] = id;
    });
    forEachThing(scene, [&](auto& thing) {
        forEachReference(thing, [&](const Property& row, Id id) { row.set(&thing, fresh.at(id)); });
    });
    std::erase_if(scene.formulas, [&](const Formula& each) { return !fresh.contains(each.thing); });
    for (Formula& formula : scene.formulas) {
        formula.thing = fresh.at(formula.thing);
    }
    sortFormulas(scene);
}

void addThings(Scene& scene, const Scene& others) {
    FreeNames names(scene);
    const IdSet shared = sharedParameters(scene, others);
    Renames renames;
    forEachThing(others, [&]<class Thing>(const Thing& thing) {
        if (!shared.contains(thing.id)) {
            renames[thing.name] = listOf<Thing>(scene).emplace_back(thing).name =
                names.takeForCopy(thing.name);
        }
    });
    for (const Formula& formula : others.formulas) {
        if (formula.thing >= Id::FirstThing && !shared.contains(formula.thing)) {
            setFormula(scene,
                       {formula.thing, formula.keys, formula.part, renamed(formula.text, renames)});
        }
    }
}

} // namespace polhode
