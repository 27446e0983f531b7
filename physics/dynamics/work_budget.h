#pragma once

// Which islands can afford the exact step. Work is counted in the solver's operations, so the
// answer is the same on every machine.
//
// Each island has a budget for each tick, and may run up a debt for a burst of impacts or a cold
// start. Plain islands also share one budget, or a thousand small ones would stall a run as surely
// as one large. An island with joints or a top is not plain: the soft step would serve it worst.

#include "physics/dynamics/body_groups.h"
#include "physics/dynamics/state.h"

#include <span>

namespace polhode {

struct WorkBudget {
    double plainIsland;   ///< for each tick
    double specialIsland; ///< likewise
    double shared;        ///< likewise
    double burst;         ///< the greatest debt

    static WorkBudget of(Accuracy accuracy);
};

bool isPlain(const Model& model, const State& state, const BodyGroups& islands, int island);

/// Sends bodies to the soft step, for longer each time that they overrun. No stride may be under
/// way.
void soften(const Model& model, State& state, std::span<const int> bodies);

/// Returns those soft islands to the exact step that have served their time and look cheap. Returns
/// whether any did; the roster is then out of date.
bool restoreCheapIslands(const Model& model, State& state, const BodyGroups& islands);

} // namespace polhode
