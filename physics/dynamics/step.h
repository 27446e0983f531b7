#pragma once

#include "physics/dynamics/model.h"
#include "physics/dynamics/state.h"

#include <vector>

namespace polhode {

/// Ticks lie on a fixed grid, and each island takes its own steps within one.
inline constexpr double tickLength = 1e-3;

/// Advances one tick. Throws `DivergenceError`, and then leaves the state as it was.
void step(const Model& model, State& state);

/// The state `time` after the last tick, for looking at. `time` is under one tick.
State stateAfter(const Model& model, const State& state, double time);

struct Overlap {
    int bodyA;
    int bodyB;
    double depth;
};

/// Takes stock of contact after bodies were placed, and marks those that are inside each other to
/// be eased apart.
std::vector<Overlap> surveyContacts(const Model& model, State& state);

} // namespace polhode
