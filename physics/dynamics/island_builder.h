#pragma once

#include "physics/dynamics/exact/island.h"
#include "physics/dynamics/pair_search.h"

#include <span>
#include <vector>

namespace polhode {

/// Finds a tick's contacts, and groups the dynamic bodies that they link.
class IslandBuilder {
public:
    /// Each body's surface may move by its allowance during the tick.
    void build(const Model& model, const State& state, std::span<const double> allowances);

    /// Sorted by key.
    std::span<Contact> contacts() { return {pool_.data(), contactCount_}; }

    int islandCount() const { return static_cast<int>(bodyStart_.size()) - 1; }

    /// Fills `island` with copies of one group's state.
    void load(int number, const Model& model, const State& state, Island& island);

private:
    void findContacts(const Model& model, const State& state, std::span<const double> allowances);
    void group(const Model& model, const State& state);
    void unite(int a, int b, const State& state);
    int rootOf(int body);
    void sortJoints(const Model& model);
    Mover& addMover(int body, const Model& model, const State& state, Island& island);

    PairSearch search_;
    std::vector<Contact> pool_;
    std::size_t contactCount_ = 0;

    std::vector<int> parent_;
    std::vector<int> islandOf_;
    std::vector<int> bodies_;                 ///< island by island
    std::vector<int> bodyStart_;              ///< of each island in `bodies_`
    std::vector<int> firstContact_;           ///< of each body, as the first of its pairs
    std::vector<std::pair<int, int>> joints_; ///< each one's island and index, sorted
    std::vector<int> slot_; ///< in the island being loaded, or -1: the world's, then each body's
};

} // namespace polhode
