#pragma once

#include "physics/dynamics/island_builder.h"

#include <utility>
#include <vector>

namespace polhode {

/// Takes the exact islands through one tick, or part of one. Its storage is reused, but nothing in
/// it carries meaning from tick to tick.
class ExactTick {
public:
    /// What must change before the tick can be taken.
    struct Obstacles {
        std::vector<int> sleepers;   ///< that could be touched
        std::vector<int> overBudget; ///< bodies
        bool none() const { return sleepers.empty() && overBudget.empty(); }
    };

    /// Throws `DivergenceError`.
    Obstacles attempt(const Model& model, const State& state, double duration);

    /// After an attempt that met no obstacle.
    void commit(State& state, double duration);

private:
    std::vector<int> stepIslands(const Model& model, const State& state, double duration);
    void keepIsland(const Model& model, const State& state, double debt);
    bool widenAllowances();
    void storeContacts(State& state, double duration);

    PairSearch search_;
    IslandBuilder builder_;
    Island island_;
    std::vector<double> allowances_;

    // The outcome of an attempt.
    std::vector<std::pair<int, BodyState>> bodies_;
    std::vector<double> travels_; ///< of each of those
    std::vector<std::pair<int, JointState>> joints_;
    Ledger ledger_;
    std::vector<Hit> hits_;
    double sharedWork_ = 0;
    double sharedBudget_ = 0;
};

} // namespace polhode
