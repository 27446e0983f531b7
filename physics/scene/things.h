#pragma once

// What can be asked of any thing in a scene. Each call goes through the list `thingLists`, to that
// kind's `ThingDescription`.

#include "physics/scene/frame/quantity_table.h"
#include "physics/scene/scene.h"

#include <functional>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace polhode {

/// A body, a top or a soft body: a thing that takes up room, and has a place and a look.
template <class Thing>
concept SolidThing = requires(Thing thing) { thing.appearance; };

/// Any one thing, of whatever kind.
using AnyThing = decltype([]<class... Things>(std::tuple<std::vector<Things> Scene::*...>) {
    return std::variant<Things...>();
}(thingLists));

// Names and ids.

/// "world" for the world, and empty for an id that is not in the scene.
std::string nameOf(const Scene& scene, Id id);
/// Whether the id is the world's, the match's if there is one, or a thing's.
bool isInScene(const Scene& scene, Id id);
std::vector<Id> idsIn(const Scene& scene);
/// An id above all that the scene holds.
Id nextId(const Scene& scene);

/// Hands out names that nothing in a scene has, and that it has not handed out before.
class FreeNames {
public:
    explicit FreeNames(const Scene& scene);

    /// `stem` if it is free, or else "stem 2", "stem 3" and so on.
    std::string take(const std::string& stem);
    /// Likewise, but a copy of "ball 2" is "ball 3", and not "ball 2 2".
    std::string takeForCopy(const std::string& name);

private:
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, int> lastNumber_; ///< of each stem
};

inline std::string uniqueName(const Scene& scene, const std::string& stem) {
    return FreeNames(scene).take(stem);
}

// References between things. They are the rows of `Kind::Reference` in each kind's table.

/// The things that this one holds or acts on. The world is left out.
std::vector<Id> referencesOf(const Scene& scene, Id id);

/// Removes things, along with whatever refers to them and their charted channels. The match goes
/// too if its stadium does, or if fewer than two tops are left.
void removeThings(Scene& scene, const std::vector<Id>& ids);

/// A scene of just these things, and of all that refer only to them and to the world. A thing that
/// refers to one that is left out is left out too.
Scene extractThings(const Scene& scene, std::span<const Id> ids);

/// Gives every thing a new id, and has the references follow.
void renumberThings(Scene& scene, const std::function<Id()>& freshId);

/// Appends another scene's things, under free names. A parameter that both have is shared. Their
/// ids must be new to `scene`.
void addThings(Scene& scene, const Scene& others);

// Place, motion and size. These do nothing, or give nothing, for a thing that has none.

const Appearance* appearanceOf(const Scene& scene, Id id);
Appearance* appearanceOf(Scene& scene, Id id);

/// Whether it has a motion of its own in a run. Scenery has none, and a frozen body has.
bool hasMotion(const Scene& scene, Id id);

/// How the scene starts it.
std::optional<MotionState> startOf(const Scene& scene, Id id);
/// Changes how the scene starts it, and keeps to the keys by which that was given.
void setStartingMotion(Scene& scene, const SetMotion& change);
/// Has the scene start it in just this state.
void setStartingState(Scene& scene, Id id, const MotionState& state);

/// Moves every thing, with its velocities and the points of the world that it is fixed to.
void moveThings(Scene& scene, const Pose& move);
/// Moves the points of the world that one thing is fixed to, such as a joint's far end.
void carryWorldPoints(Scene& scene, Id id, const Pose& change);

Stretch stretchOf(const Scene& scene, Id id);
/// Stretches things about their origins, by factors along their own axes that their `Stretch`
/// allows. The joints and forces on them keep their places on their surfaces.
void stretchThings(Scene& scene, std::span<const Id> ids, const Vec3& factors);

// Runs.

/// The scene that starts where `frame` is. Joints keep their lengths and readings, and timed
/// forces their place in time. What the frame does not hold starts as it did.
Scene startingFrom(const Frame& frame, const Scene& scene);

/// What can be charted of a thing, or of the world.
std::vector<const Quantity*> quantitiesOf(const Scene& scene, Id id);
/// Null if its subject has no such quantity.
const Quantity* quantityOf(const Scene& scene, const Channel& channel);
/// Those of every kind that has any, each once, and then the world's.
const std::vector<const QuantityTable*>& quantityTables();

} // namespace polhode
