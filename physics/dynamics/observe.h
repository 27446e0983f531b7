#pragma once

#include "physics/dynamics/model.h"
#include "physics/dynamics/state.h"

namespace polhode {

/// A run at one instant, for looking at.
struct Observation {
    State state; ///< with every body, joint and reading at that instant

    // Within a stride, energies are interpolated just as the ledger is. The energy of interpolated
    // velocities and lengths falls short of that by so much.
    double kineticShortfall = 0;
    double elasticShortfall = 0;
};

/// `time` after the last tick, and at most one tick. Throws `DivergenceError` unless `time` is 0.
Observation observe(const Model& model, const State& state, double time);

} // namespace polhode
