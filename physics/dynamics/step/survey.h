#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

#include <vector>

namespace polhode {

struct Overlap {
    int bodyA;
    int bodyB;
    double depth;
};

/// Updates the state after the marked bodies were placed or changed. It rebuilds `State::sets`,
/// wakes what they touch, and marks deep overlaps to be eased out. No stride may be under way.
void surveyContacts(const Model& model, State& state, const std::vector<bool>& placed);

/// The bodies that are inside each other.
std::vector<Overlap> overlapsIn(const Model& model, const State& state);

} // namespace polhode
