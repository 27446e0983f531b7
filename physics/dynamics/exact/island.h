#pragma once

#include "physics/dynamics/exact/contact.h"
#include "physics/dynamics/exact/link.h"
#include "physics/dynamics/solver/constraint_solver.h"

#include <vector>

namespace polhode {

/// Bodies that can affect each other during one tick, with working copies of their state.
struct Island {
    const Model* model = nullptr;
    std::int64_t tick = 0;
    double time = 0;
    std::vector<Mover> movers; ///< the dynamic ones first
    std::vector<SolverBody> solverBodies;
    std::size_t dynamicCount = 0;
    std::vector<Contact*> contacts;
    std::vector<Link> links;
    Ledger ledger;
    std::vector<Hit> hits;

    ConstraintSolver solver;
    double workLimit = infinity;   ///< past it the tick is given up
    std::vector<Contact*> engaged; ///< the contacts in the present solve

    const World& world() const { return model->world; }
    std::span<Mover> dynamicMovers() { return {movers.data(), dynamicCount}; }
    std::span<const Mover> dynamicMovers() const { return {movers.data(), dynamicCount}; }

    bool isOverBudget() const { return static_cast<double>(solver.work) > workLimit; }

    double fineness() const { return finenessOf(world()); }

    void beginSolve() {
        solver.constraints.clear();
        engaged.clear();
    }

    void engage(Contact& contact, PointSet points) {
        contact.openBlock(points);
        solver.constraints.blocks.push_back(&contact.block);
        engaged.push_back(&contact);
    }
};

} // namespace polhode
