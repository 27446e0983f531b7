#include "physics/dynamics/exact/island_builder.h"

#include "physics/core/invariant.h"
#include "physics/dynamics/exact/contacts/persistent_manifold.h"
#include "physics/dynamics/islands/body_sets.h"
#include "physics/geometry/contact/collide.h"

#include <algorithm>

namespace polhode {
namespace {

/// A persistent manifold is found with this multiple of the margin, because the margin varies with
/// speed.
constexpr double persistentMarginFactor = 1.25;

/// Blades take many steps in a tick, each of which finds its own points. The first needs only those
/// within this share of their spin margin.
constexpr double firstStepSpinShare = 1.0 / 16;

} // namespace

void IslandBuilder::build(const Model& model, const State& state,
                          std::span<const double> motionMargins, double duration) {
    duration_ = duration;
    std::span keys = search_.find(model, state, state.sets->exact, motionMargins, duration);
    // Contacts point at pairs, so these must not move.
    pairs_.clear();
    pairs_.reserve(keys.size());
    contacts_.clear();
    contactsOf_.resize(state.bodies.size());
    for (const int body : state.sets->exact) {
        contactsOf_[body] = {};
    }
    std::span<const ContactMemory> memories = state.contacts;
    while (!keys.empty()) {
        const int body = keys.front().bodyA;
        const auto count = static_cast<std::size_t>(
            std::ranges::find_if(keys, [body](const PairKey& key) { return key.bodyA != body; }) -
            keys.begin());
        const std::size_t first = contacts_.size();
        findPairs(model, state, keys.first(count), motionMargins, memories);
        contactsOf_[body] = {first, contacts_.size() - first};
        keys = keys.subspan(count);
    }
    groups_.reset(state.sets->exact, state.bodies.size());
    for (const PiecePair& pair : pairs_) {
        groups_.link(pair.key.bodyA, pair.key.bodyB);
    }
    groups_.finish(model);
}

/// Finds the pairs and the contacts of keys that all have the same first body. `memories` loses
/// those that come before its last key.
void IslandBuilder::findPairs(const Model& model, const State& state, std::span<const PairKey> keys,
                              std::span<const double> motionMargins,
                              std::span<const ContactMemory>& memories) {
    const std::size_t first = pairs_.size();
    manifolds_.resize(std::max(manifolds_.size(), keys.size()));
    double widest = 0;
    for (const PairKey& key : keys) {
        while (!memories.empty() && memories.front().key < key) {
            memories = memories.subspan(1);
        }
        const ContactMemory* remembered =
            !memories.empty() && memories.front().key == key ? memories.data() : nullptr;
        if (state.contacts.size() > mostContactsInCache && memories.size() > 2 &&
            memories[2].persistentManifold) {
            prefetch(*memories[2].persistentManifold);
        }
        const Piece& a = model.bodies[key.bodyA].pieces[key.pieceA];
        const Piece& b = model.bodies[key.bodyB].pieces[key.pieceB];
        const Transform& placeB = search_.place(key.bodyB);
        const double margin = motionMargins[key.bodyA] + motionMargins[key.bodyB];
        Manifold& manifold = manifolds_[pairs_.size() - first];
        const bool still = state.bodies[key.bodyB].motion == Motion::Static;
        PiecePair pair{key, &a, &b, still ? &placeB : nullptr, remembered};
        const auto spinOf = [&](int i) {
            return spinMarginOf(model.bodies[i], state.bodies[i], duration_);
        };
        const double reach =
            margin - (1 - firstStepSpinShare) * (spinOf(key.bodyA) + spinOf(key.bodyB));
        findManifold(pair, model.bodies[key.bodyA].radius, reach, manifold);
        if (manifold.clearance <= margin) {
            pair.axis = manifold.axis;
            pairs_.push_back(std::move(pair));
            widest = std::max(widest, reach);
        }
    }
    makeContacts(model, first, widest);
}

void IslandBuilder::findManifold(PiecePair& pair, double radius, double margin,
                                 Manifold& manifold) const {
    const Transform& placeA = search_.place(pair.key.bodyA);
    const Transform& placeB = search_.place(pair.key.bodyB);
    const ContactMemory* remembered = pair.remembered;
    const double reuseDistance = remembered != nullptr ? remembered->reuseDistance : 0;
    if (remembered != nullptr && remembered->persistentManifold &&
        remembered->persistentManifold->follow(placeA, placeB, radius, reuseDistance, margin,
                                               manifold)) {
        pair.isFollowed = true;
        return;
    }
    const double reach =
        reuseDistance > 0 ? persistentMarginFactor * margin + reuseDistance : margin;
    manifold.axis = remembered != nullptr ? remembered->axis : Vec3::Zero();
    collide(pair.a->collider, placeA, pair.b->collider, placeB, reach, manifold);
    if (reuseDistance > 0 && !manifold.empty()) {
        pair.persistentManifold =
            std::make_shared<PersistentManifold>(manifold, placeA, placeB, reach);
    }
}

void IslandBuilder::makeContacts(const Model& model, std::size_t firstPair, double margin) {
    const std::span pairs = std::span(pairs_).subspan(firstPair);
    contactOfPair_.resize(pairs.size());
    int only = 0;
    std::span firsts(&only, pairs.empty() ? 0 : 1);
    if (pairs.size() > 1) {
        firsts = seams_.join(pairs, manifolds_, search_, margin);
        clusters_.join(model, pairs, manifolds_, firsts);
    }
    for (int i = 0; const int first : firsts) {
        if (first == i) {
            Contact& contact =
                contacts_.size() < pool_.size() ? pool_[contacts_.size()] : pool_.emplace_back();
            contact.assignPair(pairs[i], manifolds_[i], margin);
            contactOfPair_[i] = contacts_.emplace_back(&contact);
        } else {
            contactOfPair_[first]->addPair(pairs[i]);
        }
        ++i;
    }
}

Mover& IslandBuilder::moverOf(int body, const State& state, Island& island) const {
    const int slot = island.slots[body + 1];
    return slot >= 0 ? island.movers[slot] : addMover(body, state, island);
}

Mover& IslandBuilder::addMover(int body, const State& state, Island& island) const {
    static const BodyModel worldModel;
    static const BodyState worldState;
    require(island.movers.size() <
                std::min(island.movers.capacity(), island.solverBodies.capacity()),
            "movers stay where they are");
    island.slots[body + 1] = static_cast<int>(island.movers.size());
    const BodyModel& constants = body == worldBody ? worldModel : island.model->bodies[body];
    const BodyState& from = body == worldBody ? worldState : state.bodies[body];
    const Transform place = from.isExact() ? search_.place(body) : placeOf(from);
    SolverBody& solverBody = island.solverBodies.emplace_back();
    solverBody.velocity = from.velocity;
    if (from.motion == Motion::Dynamic) {
        solverBody.inverseMass = inverseMassOf(constants, island.world(), from.motion);
        solverBody.inverseInertia =
            inverseInertiaOf(constants, island.world(), from.motion, place.rotation);
        solverBody.dynamic = true;
        solverBody.isotropic =
            constants.rotor.isIsotropic() && !onlyTurningAxis(constants, island.world());
    }
    Mover& mover = island.movers.emplace_back(body, constants, from, place, solverBody);
    mover.allowedSpinSpeed = spinMarginOf(constants, from, 1);
    return mover;
}

void IslandBuilder::loadLaws(const State& state, Island& island) const {
    for (Mover& mover : island.dynamicMovers()) {
        mover.laws.gather(island.model->laws, mover.index, *mover.model, *mover.state);
    }
    for (const ForceLaw* law : island.couplings) {
        for (const int body : law->bodies()) {
            if (Mover& mover = moverOf(body, state, island); mover.motion == Motion::Kinematic) {
                mover.laws.add(*law);
            }
        }
    }
    island.loads.resize(std::ranges::count_if(
        island.movers, [](const Mover& mover) { return !mover.laws.empty(); }));
    for (std::size_t i = 0; Mover & mover : island.movers) {
        mover.loads = mover.laws.empty() ? nullptr : &island.loads[i++];
    }
}

void IslandBuilder::load(int number, const Model& model, const State& state, Island& island) const {
    const std::span members = groups_.bodies(number);
    const std::span joints = groups_.joints(number);
    island.model = &model;
    island.beginTick(model, state);
    island.tick = state.tick;
    island.time = state.time();
    island.ledger = {};
    island.hits.clear();
    island.lastImpact = -infinity;
    island.unsolved = 0;
    island.jamCompliance = 0;
    island.settling = false;
    island.tolerance = solveTolerance;
    island.sliver = longestSliver;
    island.beginSolve();

    island.contacts.clear();
    for (const int body : members) {
        const auto [first, count] = contactsOf_[body];
        std::ranges::copy(std::span(contacts_).subspan(first, count),
                          std::back_inserter(island.contacts));
        island.lastImpact = std::max(island.lastImpact, state.bodies[body].activity.lastImpact);
    }
    island.couplings.clear();
    std::size_t most = members.size() + island.contacts.size() + 2 * joints.size();
    for (const int index : groups_.couplings(number)) {
        most += island.couplings.emplace_back(model.laws.couplings()[index])->bodies().size();
    }

    for (const Mover& mover : island.movers) {
        island.slots[mover.index + 1] = -1;
    }
    island.slots.resize(std::max(island.slots.size(), state.bodies.size() + 1), -1);
    island.movers.clear();
    island.movers.reserve(most);
    island.solverBodies.clear();
    island.solverBodies.reserve(most);
    for (const int body : members) {
        addMover(body, state, island);
    }
    island.dynamicCount = members.size();
    island.smoothStep = state.bodies[members.front()].activity.smoothStep;
    island.recentRmsSpeed =
        island.meanByMass([](const Mover& mover) { return mover.state->activity.recentRmsSpeed; });
    island.solver.constraints.bodies = island.solverBodies;

    for (Contact* contact : withPrefetch<ContactPart::Now | ContactPart::Memory>(island.contacts)) {
        Mover& a = moverOf(contact->key().bodyA, state, island);
        Mover& b = moverOf(contact->key().bodyB, state, island);
        require(island.slotOf(b) < std::ssize(members) || !b.isDynamic(),
                "a contact lies within one island");
        a.constrained = b.constrained = true;
        contact->begin(a, b, model.world, island.region);
    }
    island.tangled =
        island.isCrowd() &&
        std::ranges::count_if(island.contacts, &Contact::entangled) > std::ssize(members);
    island.jointStorage.resize(std::max(island.jointStorage.size(), joints.size()));
    island.joints = std::span(island.jointStorage).first(joints.size());
    for (std::size_t i = 0; const int index : joints) {
        const JointModel& joint = model.joints[index];
        Mover& a = moverOf(joint.bodyA, state, island);
        Mover& b = moverOf(joint.bodyB, state, island);
        a.jointed = b.jointed = true;
        island.joints[i++].begin(index, joint, state.joints[index], a, b,
                                 joint.gearing ? moverOf(joint.carrier, state, island) : a,
                                 model.world.planar);
    }
    loadLaws(state, island);
}

} // namespace polhode
