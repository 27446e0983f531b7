#include "physics/dynamics/island_builder.h"

#include "physics/geometry/contact/collide.h"

#include <algorithm>
#include <numeric>

namespace polhode {

void IslandBuilder::build(const Model& model, const State& state,
                          std::span<const double> allowances) {
    findContacts(model, state, allowances);
    group(model, state);
    sortJoints(model);
}

void IslandBuilder::findContacts(const Model& model, const State& state,
                                 std::span<const double> allowances) {
    contactCount_ = 0;
    firstContact_.assign(state.bodies.size() + 1, 0);
    auto known = state.contacts.begin();
    for (const PairKey& key : search_.find(model, state, allowances)) {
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
        contact.begin(remembered ? *known : ContactMemory{key}, a.collider, b.collider,
                      mix(a.material, b.material, model.world));
        ++contactCount_;
        ++firstContact_[key.bodyA + 1];
    }
    std::partial_sum(firstContact_.begin(), firstContact_.end(), firstContact_.begin());
}

int IslandBuilder::rootOf(int body) {
    while (parent_[body] != body) {
        body = parent_[body] = parent_[parent_[body]];
    }
    return body;
}

void IslandBuilder::unite(int a, int b, const State& state) {
    if (a != worldBody && b != worldBody && state.bodies[a].motion == Motion::Dynamic &&
        state.bodies[b].motion == Motion::Dynamic) {
        const auto [lower, higher] = std::minmax({rootOf(a), rootOf(b)});
        parent_[higher] = lower;
    }
}

void IslandBuilder::sortJoints(const Model& model) {
    const auto islandOf = [&](int body) { return body == worldBody ? -1 : islandOf_[body]; };
    joints_.clear();
    for (const JointModel& joint : model.joints) {
        joints_.emplace_back(std::max(islandOf(joint.bodyA), islandOf(joint.bodyB)),
                             static_cast<int>(joints_.size()));
    }
    std::ranges::sort(joints_);
}

void IslandBuilder::group(const Model& model, const State& state) {
    const int count = static_cast<int>(state.bodies.size());
    const auto isDynamic = [&](int body) { return state.bodies[body].motion == Motion::Dynamic; };
    parent_.resize(count);
    std::iota(parent_.begin(), parent_.end(), 0);
    for (const Contact& contact : contacts()) {
        unite(contact.memory.key.bodyA, contact.memory.key.bodyB, state);
    }
    for (const JointModel& joint : model.joints) {
        unite(joint.bodyA, joint.bodyB, state);
    }
    // A counting sort. A root is its island's lowest body, so it is numbered before the others.
    islandOf_.assign(count, -1);
    bodyStart_.assign(1, 0);
    for (int body = 0; body < count; ++body) {
        if (isDynamic(body)) {
            if (rootOf(body) == body) {
                islandOf_[body] = islandCount();
                bodyStart_.push_back(0);
            }
            islandOf_[body] = islandOf_[rootOf(body)];
            ++bodyStart_[islandOf_[body]];
        }
    }
    std::partial_sum(bodyStart_.begin(), bodyStart_.end(), bodyStart_.begin());
    bodies_.resize(bodyStart_.back());
    for (int body = count - 1; body >= 0; --body) {
        if (isDynamic(body)) {
            bodies_[--bodyStart_[islandOf_[body]]] = body;
        }
    }
    slot_.assign(count + 1, -1);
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
    const Transform place = body == worldBody ? Transform{} : search_.place(body);
    island.solverBodies.push_back(
        {from.velocity, inverseMassOf(constants, model.world, from.motion),
         inverseInertiaOf(constants, model.world, from.motion, place.rotation),
         from.motion == Motion::Dynamic});
    return island.movers.emplace_back(body, constants, from, place, island.solverBodies.back());
}

void IslandBuilder::load(int number, const Model& model, const State& state, Island& island) {
    const std::span members(bodies_.begin() + bodyStart_[number],
                            bodies_.begin() + bodyStart_[number + 1]);
    island.model = &model;
    island.ledger = {};
    island.solver.work = 0;
    island.contacts.clear();
    for (const int body : members) {
        for (int i = firstContact_[body]; i < firstContact_[body + 1]; ++i) {
            island.contacts.push_back(&pool_[i]);
        }
    }
    // Contacts point at movers, so these must not grow again.
    const auto joints = std::ranges::equal_range(joints_, number, {}, &std::pair<int, int>::first);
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
    for (const auto& [owner, index] : joints) {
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
