#include "physics/dynamics/exact_tick.h"

#include "physics/dynamics/exact/audit.h"
#include "physics/dynamics/exact/chain.h"
#include "physics/dynamics/exact/lone_top.h"
#include "physics/dynamics/exact/rattle.h"
#include "physics/dynamics/readings.h"
#include "physics/dynamics/roster.h"
#include "physics/dynamics/work_budget.h"

#include <algorithm>

namespace polhode {
namespace {

constexpr int maxSearches = 6;
constexpr double wideningFactor = 1.5;

std::vector<int> bodiesOfPlainIslands(const Model& model, const State& state,
                                      const BodyGroups& islands) {
    std::vector<int> bodies;
    for (int island = 0; island < islands.count(); ++island) {
        if (isPlain(model, state, islands, island)) {
            std::ranges::copy(islands.bodies(island), std::back_inserter(bodies));
        }
    }
    return bodies;
}

} // namespace

ExactTick::Obstacles ExactTick::attempt(const Model& model, const State& state, double duration) {
    const Roster& roster = *state.roster;
    if (!roster.exact.empty() || !roster.driven.empty()) {
        allowances_.assign(state.bodies.size(), 0);
    }
    for (const auto* list : {&roster.exact, &roster.driven}) {
        for (const int i : *list) {
            allowances_[i] = allowanceOf(model.bodies[i], state.bodies[i], model.world, duration);
        }
    }
    // A body that is struck may go farther than its allowance, and then the search is done again.
    std::size_t known = 0;
    for (int search = 0; search < maxSearches; ++search) {
        if (auto touched = search_.findSleepers(model, state, roster.exact, allowances_);
            !touched.empty()) {
            return {.sleepers = std::move(touched)};
        }
        if (search > 0 && search_.find(model, state, roster.exact, allowances_).size() == known &&
            builder_.contacts().size() == known) {
            break;
        }
        builder_.build(model, state, allowances_);
        known = builder_.pairCount();
        if (auto costly = stepIslands(model, state, duration); !costly.empty()) {
            return {.overBudget = std::move(costly)};
        }
        if (!widenAllowances()) {
            break;
        }
    }
    return {};
}

bool ExactTick::widenAllowances() {
    bool widened = false;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        if (double& allowance = allowances_[bodies_[i].first]; travels_[i] > allowance) {
            allowance = wideningFactor * travels_[i];
            widened = true;
        }
    }
    return widened;
}

/// Returns the bodies that jammed, or went over a budget.
std::vector<int> ExactTick::stepIslands(const Model& model, const State& state, double duration) {
    const WorkBudget budget = WorkBudget::of(model.world.accuracy);
    const BodyGroups& islands = builder_.islands();
    bodies_.clear();
    travels_.clear();
    joints_.clear();
    ledger_ = {};
    hits_.clear();
    sharedWork_ = 0;
    sharedBudget_ = budget.shared;
    std::vector<int> costly;
    for (int number = 0; number < islands.count(); ++number) {
        const bool plain = isPlain(model, state, islands, number);
        double debt = -(plain ? budget.plainIsland : budget.specialIsland);
        for (const int body : islands.bodies(number)) {
            debt += state.bodies[body].regime.debt;
        }
        builder_.load(number, model, state, island_);
        // Islands that have just met may be over the limit together, and still get their due.
        island_.workLimit = std::max(budget.burst - debt, budget.plainIsland);
        island_.solver.work = overheadOfStep(island_);
        bool jammed = false;
        if (!advanceLoneTop(island_, duration) && !advanceChain(island_, duration)) {
            const IslandEnergy atStart = energyOf(island_);
            advanceExactly(island_, duration);
            jammed = hasJammed(island_, atStart);
        }
        const auto work = static_cast<double>(island_.solver.work);
        if (jammed || island_.isOverBudget()) {
            std::ranges::copy(islands.bodies(number), std::back_inserter(costly));
            continue;
        }
        keepIsland(model, state, std::max(debt + work, 0.0));
        sharedWork_ += plain ? work : 0;
        // Twice an island's limit, so that one costly island goes before it drags the rest along.
        if (state.sharedDebt + sharedWork_ > budget.shared + 2 * budget.burst) {
            return bodiesOfPlainIslands(model, state, islands);
        }
    }
    return costly;
}

void ExactTick::keepIsland(const Model& model, const State& state, double debt) {
    for (const Mover& mover : island_.dynamicMovers()) {
        BodyState& body = bodies_.emplace_back(mover.index, state.bodies[mover.index]).second;
        clearReadings(body);
        body.center = mover.center();
        body.orientation = mover.now.orientation;
        body.velocity = mover.velocity();
        body.acceleration = mover.acceleration;
        if (const auto axis = onlyTurningAxis(*mover.model, model.world)) {
            body.velocity.momentum = axis->dot(body.velocity.momentum) * *axis;
        }
        body.regime.debt = debt / static_cast<double>(island_.dynamicCount);
        body.regime.leash -= mover.travel;
        noteMotion(model, mover.index, island_.time, body);
        travels_.push_back(mover.travel);
    }
    for (const Link& link : island_.links) {
        joints_.emplace_back(link.index, link.state);
    }
    ledger_ += island_.ledger;
    hits_.insert(hits_.end(), island_.hits.begin(), island_.hits.end());
}

void ExactTick::commit(State& state, double duration) {
    for (const auto& [index, body] : bodies_) {
        state.bodies[index] = body;
    }
    for (const auto& [index, joint] : joints_) {
        state.joints[index] = joint;
    }
    state.ledger += ledger_;
    std::ranges::stable_sort(hits_, {}, &Hit::time);
    for (const Hit& hit : hits_) {
        state.hits.add(hit);
    }
    state.sharedWork = sharedWork_;
    state.sharedDebt = std::max(state.sharedDebt + sharedWork_ - sharedBudget_, 0.0);
    if (!bodies_.empty()) {
        storeContacts(state, duration);
    }
}

void ExactTick::storeContacts(State& state, double duration) {
    std::erase_if(state.bearings,
                  [&](const Bearing& bearing) { return state.bodies[bearing.from].isExact(); });
    state.contacts.clear();
    const std::span contacts = builder_.contacts();
    Touch touch;
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const Contact& contact = contacts[i];
        const PairKey& key = contact.memory.key;
        const bool near = !contact.now().empty();
        touch.add(contact.normalImpulse, contact.frictionImpulse,
                  near ? contact.now().clearance : infinity, contact.slip);
        if (near) {
            state.contacts.push_back(contact.memory);
        }
        if (i + 1 == contacts.size() || !sameBodies(contacts[i + 1].memory.key, key)) {
            BodyState& other = state.bodies[key.bodyB];
            touch.record(key, duration, state.bodies[key.bodyA],
                         other.motion == Motion::Dynamic ? &other : nullptr, state.bearings);
            touch = {};
        }
    }
}

} // namespace polhode
