#include "physics/dynamics/step.h"

#include "physics/core/error.h"
#include "physics/dynamics/exact/rattle.h"
#include "physics/dynamics/exact/tolerances.h"
#include "physics/dynamics/island_builder.h"
#include "physics/dynamics/joint_motion.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// Room for a body to speed up during a tick before the search for pairs must be done again.
constexpr double allowanceFactor = 1.5;
constexpr int maxSearches = 6;

/// Storage that is reused from tick to tick. Nothing in it carries meaning across them.
struct Workspace {
    IslandBuilder builder;
    Island island;
    std::vector<double> allowances;
    State next;
};

Workspace& workspace() {
    thread_local Workspace storage;
    return storage;
}

void setAllowances(const Model& model, const State& state, double duration,
                   std::vector<double>& allowances) {
    allowances.clear();
    for (std::size_t i = 0; i < state.bodies.size(); ++i) {
        const BodyState& body = state.bodies[i];
        const double speed =
            body.velocity.linear.norm() +
            sweepSpeed(model.bodies[i], body.orientation * Vec3::UnitZ(), body.velocity.angular);
        const double gain = model.world.gravity.norm() * duration + 4 * landingSpeed;
        allowances.push_back(body.motion == Motion::Static
                                 ? 0
                                 : allowedOverlap + (allowanceFactor * speed + gain) * duration);
    }
}

void moveKinematicBodies(const Model& model, State& state, double duration) {
    for (std::size_t i = 0; i < state.bodies.size(); ++i) {
        BodyState& body = state.bodies[i];
        if (body.motion == Motion::Kinematic) {
            const Vec3 shift = duration * body.velocity.linear;
            const Vec3 turn = duration * body.velocity.angular;
            body.center += shift;
            body.orientation = turned(body.orientation, turn);
            body.velocity.momentum = turnBy(turn) * body.velocity.momentum;
            state.ledger.drive += potentialEnergy(model.bodies[i], model.world, shift);
        }
    }
}

void storeMover(const Model& model, const Mover& mover, double time, BodyState& body) {
    body.center = mover.center();
    body.orientation = mover.now.orientation;
    body.velocity = mover.velocity();
    body.acceleration = mover.acceleration;
    if (model.world.planar) {
        body.velocity.momentum = Vec3(0, body.velocity.momentum.y(), 0);
    }
    if (!std::isfinite(kineticEnergy(*mover.model, body.velocity) + body.center.squaredNorm())) {
        throw DivergenceError(fmt::format("{}: its motion diverged at {:g} s",
                                          nameOf(*model.scene, mover.model->id), time));
    }
}

void storeSlip(const Island& island, State& state) {
    for (const Contact* contact : island.engaged) {
        const double slip = contact->block.twist().head<2>().norm();
        for (const Mover* mover : {contact->a, contact->b}) {
            double& fastest = state.bodies[mover->index].slip;
            fastest = std::max(fastest, slip);
        }
    }
}

/// Pieces of the same two bodies count as one thing touched.
void storeContacts(std::span<const Contact> contacts, double duration, State& state) {
    state.contacts.clear();
    state.touchingPairs = 0;
    state.penetration = 0;
    for (auto contact = contacts.begin(); contact != contacts.end();) {
        const PairKey key = contact->memory.key;
        Spatial sum; // normal, then friction
        double gap = infinity;
        for (; contact != contacts.end() && contact->memory.key.bodyA == key.bodyA &&
               contact->memory.key.bodyB == key.bodyB;
             ++contact) {
            sum.linear += contact->normalImpulse;
            sum.angular += contact->frictionImpulse;
            if (!contact->now().empty()) {
                gap = std::min(gap, contact->now().clearance);
                state.contacts.push_back(contact->memory);
            }
        }
        state.touchingPairs += gap <= allowedOverlap ? 1 : 0;
        state.penetration = std::max(state.penetration, -gap);
        for (const int index : {key.bodyA, key.bodyB}) {
            BodyState& body = state.bodies[index];
            body.impulse.normal += sum.linear.norm();
            body.impulse.friction += sum.angular.norm();
            body.force.normal += sum.linear.norm() / duration;
            body.force.friction += sum.angular.norm() / duration;
        }
    }
}

/// Steps the islands that the builder holds into `work.next`. Returns false, with wider
/// allowances, if a body was struck and went farther than its own.
bool stepIslands(const Model& model, const State& state, double duration, Workspace& work) {
    State& next = work.next;
    next = state;
    for (BodyState& body : next.bodies) {
        body.force = {};
        body.slip = 0;
    }
    bool contained = true;
    for (int number = 0; number < work.builder.islandCount(); ++number) {
        Island& island = work.island;
        work.builder.load(number, model, state, island);
        island.time = static_cast<double>(state.tick) * tickLength;
        advanceExactly(island, duration);
        for (const Mover& mover : island.dynamicMovers()) {
            storeMover(model, mover, island.time, next.bodies[mover.index]);
            if (mover.travel > work.allowances[mover.index]) {
                work.allowances[mover.index] = allowanceFactor * mover.travel;
                contained = false;
            }
        }
        for (const Link& link : island.links) {
            next.joints[link.index] = link.state;
        }
        storeSlip(island, next);
        next.ledger += island.ledger;
    }
    moveKinematicBodies(model, next, duration);
    followIdleJoints(model, next);
    storeContacts(work.builder.contacts(), duration, next);
    return contained;
}

/// Leaves the result in the workspace's `next`.
State& advance(const Model& model, const State& state, double duration) {
    Workspace& work = workspace();
    setAllowances(model, state, duration, work.allowances);
    work.builder.build(model, state, work.allowances);
    for (int search = 1; !stepIslands(model, state, duration, work) && search < maxSearches;
         ++search) {
        const std::size_t known = work.builder.contacts().size();
        work.builder.build(model, state, work.allowances);
        if (work.builder.contacts().size() == known) {
            break;
        }
    }
    return work.next;
}

} // namespace

void step(const Model& model, State& state) {
    std::swap(state, advance(model, state, tickLength));
    ++state.tick;
}

State stateAfter(const Model& model, const State& state, double time) {
    return advance(model, state, time);
}

std::vector<Overlap> surveyContacts(const Model& model, State& state) {
    Workspace& work = workspace();
    work.allowances.assign(state.bodies.size(), allowedOverlap);
    work.builder.build(model, state, work.allowances);
    std::vector<Overlap> overlaps;
    for (Contact& contact : work.builder.contacts()) {
        const PairKey& key = contact.memory.key;
        const double depth = -contact.now().clearance;
        contact.memory.startedInside = depth > 2 * allowedOverlap;
        if (!contact.memory.startedInside) {
            continue;
        }
        if (overlaps.empty() || overlaps.back().bodyA != key.bodyA ||
            overlaps.back().bodyB != key.bodyB) {
            overlaps.push_back({key.bodyA, key.bodyB, 0});
        }
        overlaps.back().depth = std::max(overlaps.back().depth, depth);
    }
    // The survey looks less far than a tick does, so it only adds to what is remembered.
    std::vector<ContactMemory> remembered = std::move(state.contacts);
    storeContacts(work.builder.contacts(), tickLength, state);
    std::vector<ContactMemory> found = std::exchange(state.contacts, {});
    std::erase_if(found, [](const ContactMemory& memory) { return !memory.startedInside; });
    std::ranges::set_union(found, remembered, std::back_inserter(state.contacts), {},
                           &ContactMemory::key, &ContactMemory::key);
    return overlaps;
}

} // namespace polhode
