#include "physics/dynamics/island_builder.h"

#include "physics/dynamics/roster.h"
#include "physics/geometry/contact/collide.h"

#include <algorithm>

namespace polhode {

void IslandBuilder::build(const Model& model, const State& state,
                          std::span<const double> allowances) {
    findContacts(model, state, allowances);
    group(model, state);
}

void IslandBuilder::findContacts(const Model& model, const State& state,
                                 std::span<const double> allowances) {
    contactCount_ = 0;
    auto known = state.contacts.begin();
    for (const PairKey& key : search_.find(model, state, state.roster->exact, allowances)) {
        if (pool_.size() == contactCount_) {
            pool_.emplace_back();
        }
        Contact& contact = pool_[contactCount_];
        const Piece& a = model.bodies[key.bodyA].pieces[key.pieceA];
        const Piece& b = model.bodies[key.bodyB].pieces[key.pieceB];
        const double margin = allowances[key.bodyA] + allowances[key.bodyB];
        while (known != state.contacts.end() && known->key < key) {
            ++known;
        }
        const bool remembered = known != state.contacts.end() && known->key == key;
        contact.now().axis = remembered ? known->axis : Vec3::Zero();
        collide(a.collider, search_.place(key.bodyA), b.collider, search_.place(key.bodyB), margin,
                contact.now());
        if (contact.now().clearance > margin) {
            continue;
        }
        contact.begin(remembered ? *known : ContactMemory{key}, a, b, model.world);
        ++contactCount_;
    }
}

void IslandBuilder::group(const Model& model, const State& state) {
    groups_.reset(state.roster->exact, state.bodies.size());
    for (const Contact& contact : contacts()) {
        groups_.link(contact.memory.key.bodyA, contact.memory.key.bodyB);
    }
    groups_.finish(model);
    slot_.resize(state.bodies.size() + 1, -1);
}

Mover& IslandBuilder::addMover(int body, const Model& model, const State& state, Island& island) {
    static const BodyModel worldModel;
    static const BodyState worldState;
    int& slot = slot_[body + 1];
    if (slot >= 0) {
        return island.movers[slot];
    }
    slot = static_cast<int>(island.movers.size());
    const BodyModel& constants = body == worldBody ? worldModel : model.bodies[body];
    const BodyState& from = body == worldBody ? worldState : state.bodies[body];
    const Transform place = placeOf(from);
    island.solverBodies.push_back(
        {from.velocity, inverseMassOf(constants, model.world, from.motion),
         inverseInertiaOf(constants, model.world, from.motion, place.rotation),
         from.motion == Motion::Dynamic});
    return island.movers.emplace_back(body, constants, from, place, island.solverBodies.back());
}

void IslandBuilder::load(int number, const Model& model, const State& state, Island& island) {
    const std::span members = groups_.bodies(number);
    island.model = &model;
    island.tick = state.tick;
    island.time = static_cast<double>(state.tick) * tickLength;
    island.ledger = {};
    island.hits.clear();
    island.solver.work = 0;
    island.beginSolve();
    island.contacts.clear();
    for (const int body : members) {
        const auto firstBody = [](const Contact& contact) { return contact.memory.key.bodyA; };
        for (Contact& contact : std::ranges::equal_range(contacts(), body, {}, firstBody)) {
            island.contacts.push_back(&contact);
        }
    }
    // Contacts point at movers, so these must not grow again.
    const std::span joints = groups_.joints(number);
    const std::size_t most = members.size() + island.contacts.size() + joints.size();
    island.movers.clear();
    island.movers.reserve(most);
    island.solverBodies.clear();
    island.solverBodies.reserve(most);
    for (const int body : members) {
        addMover(body, model, state, island);
    }
    island.dynamicCount = members.size();
    for (Contact* contact : island.contacts) {
        contact->a = &addMover(contact->memory.key.bodyA, model, state, island);
        contact->b = &addMover(contact->memory.key.bodyB, model, state, island);
        contact->a->constrained = true;
        contact->b->constrained = true;
    }
    island.links.clear();
    for (const int index : joints) {
        const JointModel& joint = model.joints[index];
        Mover& a = addMover(joint.bodyA, model, state, island);
        Mover& b = addMover(joint.bodyB, model, state, island);
        a.jointed = true;
        b.jointed = true;
        island.links.emplace_back(index, joint, state.joints[index], a, b, model.world.planar);
    }
    for (const Mover& mover : island.movers) {
        slot_[mover.index + 1] = -1;
    }
}

} // namespace polhode
