#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

namespace polhode {

/// A body in a search for pairs.
struct Spinner {
    int index;
    Transform place;
    double spinMargin; ///< see `spinMarginOf`
};

/// Adds the pairs of pieces that could touch, where either body has envelopes. `margin` is the sum
/// of their motion margins.
void addEnvelopePairs(const Model& model, const Spinner& a, const Spinner& b, double margin,
                      std::vector<PairKey>& pairs);

} // namespace polhode
