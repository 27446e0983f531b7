#pragma once

#include "physics/dynamics/model.h"
#include "physics/dynamics/state.h"

#include <span>
#include <vector>

namespace polhode {

/// The broad phase: which pieces could meet if each body strays no farther than its allowance.
class PairSearch {
public:
    /// Sorted. The first body of each pair is dynamic.
    std::span<const PairKey> find(const Model& model, const State& state,
                                  std::span<const double> allowances);

    /// Of each body's centre of mass, as of the last search.
    const Transform& place(int body) const { return places_[body]; }

private:
    void addPieces(const Model& model, int a, int b, double margin);

    std::vector<Transform> places_;
    std::vector<Bounds> boxes_;
    std::vector<int> bodyOfBox_;
    BoundsTree tree_;
    std::vector<PairKey> pairs_;
};

} // namespace polhode
