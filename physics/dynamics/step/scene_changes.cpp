#include "physics/dynamics/step/scene_changes.h"

#include <algorithm>
#include <unordered_map>

namespace polhode {
namespace {

template <class Thing>
bool actAlike(Thing first, const Thing& second) {
    first.name = second.name;
    if constexpr (requires { first.appearance; }) {
        first.appearance = second.appearance;
    }
    return first == second;
}

template <class Thing>
void addBodiesOf(const Thing& thing, std::unordered_set<Id>& bodies) {
    if constexpr (std::is_same_v<Thing, Joint>) {
        bodies.insert({thing.a, thing.b});
    } else if constexpr (std::is_same_v<Thing, Force>) {
        bodies.insert(thing.body);
    } else {
        bodies.insert(thing.id);
    }
}

} // namespace

template <class Thing>
void SceneChanges::compare(const std::vector<Thing>& before, const std::vector<Thing>& after) {
    reordered_ = reordered_ || !std::ranges::equal(before, after, {}, &Thing::id, &Thing::id);
    std::unordered_map<Id, const Thing*> unmatched;
    for (const Thing& thing : before) {
        unmatched.emplace(thing.id, &thing);
    }
    for (const Thing& thing : after) {
        const auto found = unmatched.find(thing.id);
        if (found != unmatched.end() && actAlike(*found->second, thing)) {
            unmatched.erase(found);
        } else {
            addBodiesOf(thing, bodies_);
        }
    }
    for (const auto& [id, thing] : unmatched) {
        addBodiesOf(*thing, bodies_);
    }
}

SceneChanges::SceneChanges(const Scene& before, const Scene& after)
    : world_(before.world != after.world) {
    compare(before.bodies, after.bodies);
    compare(before.tops, after.tops);
    compare(before.softBodies, after.softBodies);
    compare(before.joints, after.joints);
    compare(before.forces, after.forces);
}

std::vector<bool> SceneChanges::affected(const Model& model) const {
    std::vector<bool> marks;
    marks.reserve(model.bodies.size());
    for (const BodyModel& body : model.bodies) {
        marks.push_back(world_ || bodies_.contains(body.id));
    }
    return marks;
}

} // namespace polhode
