#include "physics/dynamics/edits.h"

#include "physics/dynamics/body_motion.h"
#include "physics/dynamics/deformable/deformable_motion.h"
#include "physics/dynamics/joint_motion.h"
#include "physics/dynamics/scene_changes.h"
#include "physics/dynamics/sleep.h"
#include "physics/dynamics/soft_step/strides.h"
#include "physics/dynamics/survey.h"

#include <algorithm>
#include <span>
#include <unordered_map>

namespace polhode {
namespace {

/// How a scene starts one body.
struct Launch {
    Motion motion = Motion::Static;
    Pose pose;
    Vec3 velocity = Vec3::Zero();
    Vec3 angularVelocity = Vec3::Zero();
};

Launch launchOf(const Scene& scene, std::size_t index) {
    if (index >= scene.bodies.size()) {
        const Top& top = scene.tops[index - scene.bodies.size()];
        return {top.motion, launchPose(top), top.velocity, launchAngularVelocity(top)};
    }
    const Body& body = scene.bodies[index];
    if (!body.rigidbody) {
        return {Motion::Static, body.pose};
    }
    return {body.rigidbody->motion, body.pose, body.rigidbody->velocity,
            body.rigidbody->angularVelocity};
}

BodyState launch(const Model& model, std::size_t index, const Launch& how) {
    return makeBodyState(model.bodies[index], model.world, how.motion, how.pose, how.velocity,
                         how.angularVelocity);
}

/// A dynamic body goes on as it moves. One that only ever does what the scene says follows the
/// scene's new values.
Launch continued(const Launch& was, const Launch& is, const BodyModel& body,
                 const BodyState& state) {
    Launch present{is.motion != was.motion ? is.motion : state.motion, poseOf(body, state),
                   state.velocity.linear, state.velocity.angular};
    if (state.motion != Motion::Dynamic) {
        present.pose = is.pose != was.pose ? is.pose : present.pose;
        present.velocity = is.velocity != was.velocity ? is.velocity : present.velocity;
        if (is.angularVelocity != was.angularVelocity) {
            present.angularVelocity = is.angularVelocity;
        }
    }
    return present;
}

bool sameMass(const BodyModel& a, const BodyModel& b) {
    return a.mass == b.mass && a.center == b.center && a.rotor.inertia() == b.rotor.inertia();
}

void carryJoints(const Model& before, const State& state, const Model& after, State& next) {
    std::unordered_map<Id, std::size_t> oldIndex;
    for (std::size_t i = 0; i < before.joints.size(); ++i) {
        oldIndex.emplace(before.joints[i].id, i);
    }
    for (const JointModel& joint : after.joints) {
        const auto found = oldIndex.find(joint.id);
        if (found == oldIndex.end() || before.joints[found->second].type != joint.type) {
            next.joints.push_back({.coordinate = joint.offset});
        } else {
            next.joints.push_back(state.joints[found->second]);
            next.joints.back().coordinate += joint.offset - before.joints[found->second].offset;
        }
    }
    remeasureJoints(after, next);
}

/// A body that has been placed anew keeps its running totals and its way of being stepped.
BodyState inherit(BodyState placed, const BodyState& was) {
    placed.impulse = was.impulse;
    placed.hand = was.hand;
    if (placed.motion == was.motion) {
        placed.regime = was.regime;
    }
    return placed;
}

/// Gives each old body's new index, or -1.
std::vector<int> carryBodies(const Model& before, const State& state, const Model& after,
                             State& next) {
    std::unordered_map<Id, std::size_t> oldIndex;
    for (std::size_t i = 0; i < before.bodies.size(); ++i) {
        oldIndex.emplace(before.bodies[i].id, i);
    }
    std::vector<int> newIndex(before.bodies.size(), -1);
    for (std::size_t i = 0; i < after.bodies.size(); ++i) {
        const Launch is = launchOf(*after.scene, i);
        const auto found = oldIndex.find(after.bodies[i].id);
        if (found == oldIndex.end()) {
            next.bodies.push_back(launch(after, i, is));
            continue;
        }
        const std::size_t old = found->second;
        const BodyState& was = state.bodies[old];
        Launch how = continued(launchOf(*before.scene, old), is, before.bodies[old], was);
        if (before.bodies[old].mass <= 0 && after.bodies[i].mass > 0) {
            how.motion = is.motion; // only its want of mass held it still
        }
        // An untouched body is copied, so that an edit elsewhere changes no bit of it.
        const bool untouched =
            sameMass(before.bodies[old], after.bodies[i]) &&
            before.world.planar == after.world.planar &&
            before.bodies[old].arcade.has_value() == after.bodies[i].arcade.has_value() &&
            how.motion == was.motion && how.pose == poseOf(before.bodies[old], was) &&
            how.velocity == was.velocity.linear && how.angularVelocity == was.velocity.angular;
        next.bodies.push_back(untouched ? was : inherit(launch(after, i, how), was));
        if (before.world.accuracy != after.world.accuracy) {
            next.bodies.back().regime = {};
        }
        newIndex[old] = static_cast<int>(i);
    }
    return newIndex;
}

template <class Memory>
std::vector<Memory> renumbered(const std::vector<Memory>& memories, std::span<const int> newIndex) {
    std::vector<Memory> kept;
    for (Memory memory : memories) {
        memory.key.bodyA = newIndex[memory.key.bodyA];
        memory.key.bodyB = newIndex[memory.key.bodyB];
        if (memory.key.bodyA >= 0 && memory.key.bodyB >= 0) {
            kept.push_back(memory);
        }
    }
    std::ranges::sort(kept, {}, &Memory::key);
    return kept;
}

void carryContacts(const State& state, std::span<const int> newIndex, State& next) {
    using List = const std::vector<WarmStart>;
    next.contacts = renumbered(state.contacts, newIndex);
    next.warmStarts = std::make_shared<List>(renumbered(*state.warmStarts, newIndex));
    next.dormant = std::make_shared<List>(renumbered(*state.dormant, newIndex));
    for (const Bearing& bearing : state.bearings) {
        if (newIndex[bearing.body] >= 0 && newIndex[bearing.from] >= 0) {
            next.bearings.push_back(
                {newIndex[bearing.body], newIndex[bearing.from], bearing.force, bearing.slip});
        }
    }
}

/// Whether the nodes of one stand for those of the other.
bool haveSameNodes(const SoftForm& first, const SoftForm& second) {
    return first.index() == second.index() &&
           std::visit([&]<class Form>(
                          const Form& form) { return form.nodes == std::get<Form>(second).nodes; },
                      first);
}

void carryDeformables(const Model& before, const State& state, const Model& after, State& next) {
    for (std::size_t i = 0; i < after.deformables.size(); ++i) {
        const SoftBody& is = after.scene->softBodies[i];
        const SoftBody* was = findById(before.scene->softBodies, is.id);
        if (was == nullptr || !haveSameNodes(was->form, is.form) ||
            (std::holds_alternative<SoftRing>(is.form) &&
             was->pose.orientation != is.pose.orientation)) {
            next.deformables.push_back(startOf(after.deformables[i], is, after.world));
            continue;
        }
        next.deformables.push_back(state.deformables[was - before.scene->softBodies.data()]);
        conform(after.deformables[i], next.deformables.back());
    }
    for (BodyState& body : next.bodies) {
        body.press.reset();
    }
}

} // namespace

State startingState(const Model& model) {
    State state;
    state.bodies.reserve(model.bodies.size());
    for (std::size_t i = 0; i < model.bodies.size(); ++i) {
        state.bodies.push_back(launch(model, i, launchOf(*model.scene, i)));
    }
    for (const JointModel& joint : model.joints) {
        state.joints.push_back({.coordinate = joint.offset});
    }
    for (std::size_t i = 0; i < model.deformables.size(); ++i) {
        state.deformables.push_back(
            startOf(model.deformables[i], model.scene->softBodies[i], model.world));
    }
    remeasureJoints(model, state);
    state.startingEnergy = totalEnergy(model, state);
    surveyContacts(model, state, std::vector(state.bodies.size(), true));
    return state;
}

State carryOver(const Model& before, State state, const Model& after) {
    const SceneChanges changes(*before.scene, *after.scene);
    if (changes.none()) {
        return state;
    }
    interruptStride(before, state);
    wakeAround(before, state, changes.affected(before));

    State next{.tick = state.tick,
               .ledger = state.ledger,
               .startingEnergy = state.startingEnergy,
               .hits = state.hits,
               .lastSleepGroup = state.lastSleepGroup,
               .maySleep = state.maySleep,
               .sharedDebt = before.world.accuracy == after.world.accuracy ? state.sharedDebt : 0};
    carryContacts(state, carryBodies(before, state, after, next), next);
    carryJoints(before, state, after, next);
    carryDeformables(before, state, after, next);
    next.ledger.hand += totalEnergy(after, next) - totalEnergy(before, state);
    surveyContacts(after, next, changes.affected(after));
    return next;
}

void placeBody(const Model& model, State& state, int index, const BodyState& placed) {
    std::vector<bool> marks(state.bodies.size());
    marks[index] = true;
    wakeAround(model, state, marks);
    const double before = totalEnergy(model, state);
    state.bodies[index] = inherit(placed, state.bodies[index]);
    remeasureJoints(model, state);
    state.ledger.hand += totalEnergy(model, state) - before;
    surveyContacts(model, state, marks);
}

void placeDeformable(const Model& model, State& state, int index, const Quat& turn,
                     const std::optional<Vec3>& center, const std::optional<Vec3>& velocity) {
    const double before = totalEnergy(model, state);
    moveWhole(model.deformables[index], state.deformables[index], turn, center, velocity);
    state.ledger.hand += totalEnergy(model, state) - before;
}

void setHand(const Model& model, State& state, int index, std::shared_ptr<const Hand> hand) {
    for (BodyState& body : state.bodies) {
        body.hand.reset();
    }
    for (DeformableState& body : state.deformables) {
        body.hand.reset();
    }
    if (hand) {
        if (state.bodies[index].isAsleep()) {
            wake(model, state, std::span(&index, 1));
        }
        state.bodies[index].hand = std::move(hand);
    }
}

} // namespace polhode
