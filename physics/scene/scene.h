#pragma once

#include "physics/scene/body.h"
#include "physics/scene/joint.h"
#include "physics/scene/match.h"
#include "physics/scene/soft_body.h"
#include "physics/scene/top.h"
#include "physics/scene/view_settings.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace polhode {

enum class Mix { Average, Product, Min, Max };
enum class Accuracy { Standard, Fine, Fast };

struct World {
    Vec3 gravity{0, 0, -9.81};
    double airDensity = 0;
    Vec3 wind = Vec3::Zero();
    bool planar = false;
    Mix frictionMix = Mix::Average;
    Mix restitutionMix = Mix::Average;
    Accuracy accuracy = Accuracy::Standard;
    std::int64_t seed = 1;
    bool operator==(const World&) const = default;
};

enum class ForceFrame { World, Body };

struct Force {
    Id id = Id::World;
    std::string name;
    Id body = Id::World;
    Vec3 force = Vec3::Zero();
    std::optional<Vec3> point; ///< in the body's frame; its centre of mass when absent
    Vec3 torque = Vec3::Zero();
    ForceFrame frame = ForceFrame::World;
    double from = 0;
    double until = infinity;
    bool operator==(const Force&) const = default;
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
    std::optional<Match> match;
    ViewSettings view;
    /// What was measured and found with it, as JSON that only the window reads. May be null.
    std::shared_ptr<const std::string> experiment;
    bool operator==(const Scene&) const = default;
};

/// The element of `scene.bodies`, `frame.bodies` or a like list that has this id, or null.
template <class List>
auto* findById(List& list, Id id) {
    const auto found = std::ranges::find(list, id, [](const auto& thing) { return thing.id; });
    return found == list.end() ? nullptr : &*found;
}

/// Calls `visit` on each list of named things.
template <class SceneType, class Visitor>
void forEachList(SceneType& scene, Visitor visit) {
    visit(scene.bodies);
    visit(scene.tops);
    visit(scene.softBodies);
    visit(scene.joints);
    visit(scene.forces);
}

/// "world" for the world, and empty for an id that is not in the scene.
std::string nameOf(const Scene& scene, Id id);

/// An id above all that the scene holds.
Id nextId(const Scene& scene);

/// `stem` if it is free, or else "stem 2", "stem 3" and so on.
std::string uniqueName(const Scene& scene, const std::string& stem);

/// Whether it is a top, a soft body or a body with a rigidbody.
bool hasMotion(const Scene& scene, Id id);

/// Removes a thing, along with the joints, forces and charted channels that refer to it. The match
/// goes too if its stadium does, or if fewer than two tops are left.
void removeThing(Scene& scene, Id id);

} // namespace polhode
