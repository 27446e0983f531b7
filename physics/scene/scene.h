#pragma once

#include "physics/joints/joint.h"
#include "physics/scene/body/body.h"
#include "physics/scene/fluid/fluid.h"
#include "physics/scene/force/force.h"
#include "physics/scene/formula/formula.h"
#include "physics/scene/instrument/instrument.h"
#include "physics/scene/match/match.h"
#include "physics/scene/soft_body/soft_body.h"
#include "physics/scene/top/top.h"
#include "physics/scene/view_settings.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace polhode {

enum class Mix { Average, Product, Min, Max };
enum class Accuracy { Standard, Fine, Fast };

/// At sea level and 20 degrees Celsius (kg/m^3).
constexpr double roomAirDensity = 1.2;

struct World {
    Vec3 gravity{0, 0, -9.81};
    double airDensity = 0;
    Vec3 wind = Vec3::Zero();
    bool planar = false;
    Mix frictionMix = Mix::Average;
    Mix restitutionMix = Mix::Average;
    Accuracy accuracy = Accuracy::Standard;
    std::int64_t seed = 1;
    double gravitation = 0;
    Vec3 electricField = Vec3::Zero();
    Vec3 magneticField = Vec3::Zero();
    double stopWhen = 0; ///< only a place for its formula
    bool operator==(const World&) const = default;
};

/// The start of an experiment: a plain value, which is what a file holds and what undo acts on.
struct Scene {
    std::string title;
    std::string notes;
    World world;
    std::vector<Body> bodies;
    std::vector<Top> tops;
    std::vector<SoftBody> softBodies;
    std::vector<Joint> joints;
    std::vector<Force> forces;
    std::vector<Fluid> fluids;
    std::vector<Parameter> parameters;
    std::vector<Meter> meters;
    std::vector<Instrument> instruments;
    std::vector<Formula> formulas; ///< in the order of their places
    std::optional<Match> match;
    ViewSettings view;
    /// What was measured and found with it, as JSON that only the window reads. May be null.
    std::shared_ptr<const std::string> experiment;
    bool operator==(const Scene&) const = default;
};

/// The list of kinds of things. Each has a `ThingDescription` in `physics/scene`, and a `ThingLook`
/// in `ui/things`. Files hold the kinds in this order.
inline constexpr std::tuple thingLists{&Scene::bodies,     &Scene::tops,   &Scene::softBodies,
                                       &Scene::joints,     &Scene::forces, &Scene::fluids,
                                       &Scene::parameters, &Scene::meters, &Scene::instruments};

/// The root of the property table. Every other table is reached through its rows.
const Table& sceneTable();

/// Calls `visit` on each of a scene's lists of things.
template <class SceneType, class Visitor>
void forEachList(SceneType& scene, Visitor visit) {
    std::apply([&](auto... list) { (visit(scene.*list), ...); }, thingLists);
}

template <class SceneType, class Visitor>
void forEachThing(SceneType& scene, Visitor visit) {
    forEachList(scene, [&](auto& list) { std::ranges::for_each(list, visit); });
}

/// A scene's list of this kind of thing.
template <class Thing, class SceneType>
auto& listOf(SceneType& scene) {
    return scene.*std::get<std::vector<Thing> Scene::*>(thingLists);
}

/// Bisects a list as if its ids rose, which they do unless it was put together by hand. Null if
/// that does not find the id.
template <class List>
auto* bisectById(List& list, Id id) {
    std::size_t low = 0;
    for (std::size_t high = list.size(); low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (list[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < list.size() && list[low].id == id ? &list[low] : nullptr;
}

/// The element of `scene.bodies`, `frame.bodies` or a like list that has this id, or null.
template <class List>
auto* findById(List& list, Id id) {
    auto* found = bisectById(list, id);
    for (std::size_t i = 0; found == nullptr && i < list.size(); ++i) {
        found = list[i].id == id ? &list[i] : nullptr;
    }
    return found;
}

/// Calls `visit` on the thing with this id, whatever its kind. False if there is none.
template <class SceneType, class Visitor>
bool visitThing(SceneType& scene, Id id, Visitor visit) {
    bool found = false;
    // Every list is bisected before any is searched, or a joint would cost a pass over the bodies.
    for (const bool thorough : {false, true}) {
        forEachList(scene, [&](auto& list) {
            if (found || id < Id::FirstThing) {
                return;
            }
            if (auto* thing = thorough ? findById(list, id) : bisectById(list, id)) {
                found = true;
                visit(*thing);
            }
        });
    }
    return found;
}

} // namespace polhode
