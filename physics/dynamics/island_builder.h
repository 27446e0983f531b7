#pragma once

#include "physics/dynamics/body_groups.h"
#include "physics/dynamics/exact/island.h"
#include "physics/dynamics/pair_search.h"

#include <span>
#include <vector>

namespace polhode {

/// Finds a tick's contacts, and groups the exact bodies that they link.
class IslandBuilder {
public:
    /// Each body's surface may move by its allowance during the tick.
    void build(const Model& model, const State& state, std::span<const double> allowances);

    /// Sorted by key.
    std::span<Contact> contacts() { return {pool_.data(), contactCount_}; }

    /// How many pairs the broad phase found.
    std::size_t pairCount() const { return search_.pairs().size(); }

    const BodyGroups& islands() const { return groups_; }

    /// Fills `island` with copies of one group's state.
    void load(int number, const Model& model, const State& state, Island& island);

private:
    void findContacts(const Model& model, const State& state, std::span<const double> allowances);
    void group(const Model& model, const State& state);
    Mover& addMover(int body, const Model& model, const State& state, Island& island);

    PairSearch search_;
    std::vector<Contact> pool_;
    std::size_t contactCount_ = 0;
    BodyGroups groups_;
    std::vector<int> slot_; ///< in the island being loaded, or -1: the world's, then each body's
};

} // namespace polhode
