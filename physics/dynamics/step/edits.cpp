#include "physics/dynamics/step/edits.h"

#include "physics/dynamics/islands/sleep.h"
#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/energy.h"
#include "physics/dynamics/model/joint_motion.h"
#include "physics/dynamics/model/soft_body/soft_body_motion.h"
#include "physics/dynamics/model/steering.h"
#include "physics/dynamics/step/scene_changes.h"
#include "physics/dynamics/step/survey.h"
#include "physics/scene/soft_body/soft_nodes.h"
#include "physics/scene/things.h"

#include <algorithm>
#include <span>
#include <unordered_map>

namespace polhode {
namespace {

/// A round body that spins faster than this (rad/s) is held on its axis, since no hand could follow
/// a point on its surface.
constexpr double blurredSpin = 30;

BodyState launch(const Model& model, std::size_t index, const MotionState& how) {
    return makeBodyState(model.bodies[index], model.world, how.motion, how.pose, how.velocity,
                         how.angularVelocity);
}

/// A dynamic body goes on as it moves. One that only ever does what the scene says follows the
/// scene's new values.
MotionState continued(const MotionState& was, const MotionState& is, const BodyModel& body,
                      const BodyState& state) {
    MotionState present{is.motion != was.motion ? is.motion : state.motion, poseOf(body, state),
                        state.velocity.linear, state.velocity.angular};
    if (state.motion != Motion::Dynamic) {
        // A body that is only frozen for now stays where it was caught.
        if (is.pose != was.pose && is.motion != Motion::Dynamic) {
            present.pose = is.pose;
        }
        present.velocity =
            is.velocity != was.velocity || state.isSteered ? is.velocity : present.velocity;
        if (is.angularVelocity != was.angularVelocity || state.isSteered) {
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
        if (found == oldIndex.end() ||
            before.joints[found->second].kinematics != joint.kinematics) {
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
        placed.activity = was.activity;
    }
    return placed;
}

/// Gives each old body's new index, or -1.
std::vector<int> carryBodies(const Model& before, const State& state, const Model& after,
                             State& next) {
    std::unordered_map<Id, std::size_t> oldIndex;
    for (std::size_t i = 0; i < before.bodies.size(); ++i) {
        oldIndex.emplace(before.bodies.idOf(i), i);
    }
    std::vector<int> newIndex(before.bodies.size(), -1);
    for (std::size_t i = 0; i < after.bodies.size(); ++i) {
        const MotionState is = *startOf(*after.scene, after.bodies.idOf(i));
        const auto found = oldIndex.find(after.bodies.idOf(i));
        if (found == oldIndex.end()) {
            next.bodies.push_back(launch(after, i, is));
            continue;
        }
        const std::size_t old = found->second;
        const BodyState& was = state.bodies[old];
        MotionState how = continued(*startOf(*before.scene, before.bodies.idOf(old)), is,
                                    before.bodies[old], was);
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
            next.bodies.back().activity = {};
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
    next.sleepingContacts = std::make_shared<const std::vector<ContactMemory>>(
        renumbered(*state.sleepingContacts, newIndex));
    next.sleepingWarmStarts =
        std::make_shared<List>(renumbered(*state.sleepingWarmStarts, newIndex));
    for (const Reaction& reaction : state.reactions) {
        if (newIndex[reaction.body] >= 0 && newIndex[reaction.from] >= 0) {
            next.reactions.push_back(
                {newIndex[reaction.body], newIndex[reaction.from], reaction.force, reaction.slip});
        }
    }
}

void carrySoftBodies(const Model& before, const State& state, const Model& after, State& next) {
    for (std::size_t i = 0; i < after.softBodies.size(); ++i) {
        const SoftBody& is = after.scene->softBodies[i];
        const SoftBody* was = findById(before.scene->softBodies, is.id);
        if (was == nullptr || !haveSameNodes(was->form, is.form) ||
            (std::holds_alternative<SoftRing>(is.form) &&
             was->pose.orientation != is.pose.orientation)) {
            next.softBodies.push_back(startOf(after.softBodies[i], is, after.world));
            continue;
        }
        next.softBodies.push_back(state.softBodies[was - before.scene->softBodies.data()]);
        conform(after.softBodies[i], next.softBodies.back());
    }
    for (const SoftJointModel& soft : after.softJoints) {
        const auto was = std::ranges::find_if(before.softJoints, [&](const SoftJointModel& old) {
            return old.joint.id == soft.joint.id && old.joint.kinematics == soft.joint.kinematics;
        });
        next.softJoints.push_back(was != before.softJoints.end()
                                      ? state.softJoints[was - before.softJoints.begin()]
                                      : JointState());
    }
    for (BodyState& body : next.bodies) {
        body.softContactLoad = after.softBodies.empty() ? nullptr : body.softContactLoad;
    }
}

} // namespace

State startingState(const Model& model) {
    State state;
    state.bodies.reserve(model.bodies.size());
    for (std::size_t i = 0; i < model.bodies.size(); ++i) {
        state.bodies.push_back(launch(model, i, *startOf(*model.scene, model.bodies.idOf(i))));
    }
    for (const JointModel& joint : model.joints) {
        state.joints.push_back({.coordinate = joint.offset});
    }
    state.softJoints.resize(model.softJoints.size());
    for (std::size_t i = 0; i < model.softBodies.size(); ++i) {
        state.softBodies.push_back(
            startOf(model.softBodies[i], model.scene->softBodies[i], model.world));
    }
    remeasureJoints(model, state);
    followLiveFormulas(model, state);
    state.startingEnergy = totalEnergy(model, state);
    surveyContacts(model, state, std::vector(state.bodies.size(), true));
    return state;
}

State carryOver(const Model& before, State state, const Model& after, Workspace& workspace) {
    const SceneChanges changes(*before.scene, *after.scene);
    if (!changes.none() || before.world != after.world) { // a gust is in the model's world alone
        workspace.softBodies.synchronise(before, state);
    }
    if (changes.none()) {
        return state;
    }
    workspace.approximate.endStride(before, state);
    wakeAround(before, state, changes.affected(before));

    State next{.tick = state.tick,
               .ledger = state.ledger,
               .lastLedger = state.lastLedger,
               .startingEnergy = state.startingEnergy,
               .hits = state.hits,
               .lastSleepGroup = state.lastSleepGroup,
               .maySleep = state.maySleep};
    carryContacts(state, carryBodies(before, state, after, next), next);
    carryJoints(before, state, after, next);
    carrySoftBodies(before, state, after, next);
    followLiveFormulas(after, next);
    next.ledger.book(Account::Hand, totalEnergy(after, next) - totalEnergy(before, state));
    surveyContacts(after, next, changes.affected(after));
    return next;
}

void releaseBrokenJoints(const Model& before, State& state, const Model& after,
                         Workspace& workspace) {
    wakeAll(before, state, workspace);
    const double energy = totalEnergy(before, state);
    std::vector<bool> freed(state.bodies.size());
    for (std::size_t i = 0; i < after.joints.size(); ++i) {
        if (const JointModel& joint = after.joints[i];
            joint.isBroken && !before.joints[i].isBroken) {
            state.joints[i] = {.coordinate = state.joints[i].coordinate};
            for (const int body : {joint.bodyA, joint.bodyB}) {
                if (body != worldBody) {
                    freed[body] = true;
                }
            }
        }
    }
    followLiveFormulas(after, state);
    state.ledger.book(Account::Impact, totalEnergy(after, state) - energy);
    surveyContacts(after, state, freed);
}

void placeBody(const Model& model, State& state, Workspace& workspace, int index,
               const SetMotion& change) {
    workspace.approximate.endStride(model, state);
    workspace.softBodies.synchronise(model, state);
    std::vector<bool> marks(state.bodies.size());
    marks[index] = true;
    wakeAround(model, state, marks);
    const double before = totalEnergy(model, state);
    BodyState& body = state.bodies[index];
    const MotionState how = change.appliedTo({body.motion, poseOf(model.bodies[index], body),
                                              body.velocity.linear, body.velocity.angular});
    body = inherit(launch(model, index, how), body);
    remeasureJoints(model, state);
    followLiveFormulas(model, state);
    state.ledger.book(Account::Hand, totalEnergy(model, state) - before);
    surveyContacts(model, state, marks);
}

void placeSoftBody(const Model& model, State& state, Workspace& workspace, int index,
                   const SetMotion& change) {
    workspace.softBodies.synchronise(model, state);
    const double before = totalEnergy(model, state);
    moveWhole(model.softBodies[index], state.softBodies[index],
              change.orientation.value_or(Quat::Identity()), change.position, change.velocity);
    state.ledger.book(Account::Hand, totalEnergy(model, state) - before);
}

void letGo(const Model& model, State& state, Workspace& workspace) {
    workspace.approximate.endStride(model, state);
    workspace.softBodies.synchronise(model, state);
    for (BodyState& body : state.bodies) {
        body.hand.reset();
    }
    for (SoftBodyState& body : state.softBodies) {
        body.hand.reset();
    }
}

void takeHold(const Model& model, State& state, Workspace& workspace, int index, Hand hand) {
    letGo(model, state, workspace);
    wake(model, state, std::span(&index, 1));
    BodyState& body = state.bodies[index];
    hand.point -= model.bodies[index].center;
    const double spin = body.velocity.angular.dot(body.orientation * Vec3::UnitZ());
    if (model.bodies[index].isRound() && std::abs(spin) > blurredSpin) {
        hand.point.head<2>().setZero();
    }
    body.hand = std::make_shared<const Hand>(hand);
}

void wakeAll(const Model& model, State& state, Workspace& workspace) {
    workspace.approximate.endStride(model, state);
    wakeAround(model, state, std::vector(state.bodies.size(), true));
}

} // namespace polhode
