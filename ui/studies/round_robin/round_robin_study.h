#pragma once

#include "physics/analysis/round_robin.h"

#include <utility>

namespace polhode::ui {

/// A round robin as it was when it started, and as far as it has come.
struct RoundRobinStudy {
    explicit RoundRobinStudy(RoundRobin started = {}) : plan(std::move(started)), table(plan) {}

    /// Takes the next fixture's rounds.
    void add(std::vector<RoundResult> bout) {
        table.add(plan, fixtureAt(plan, played.size()), bout);
        played.push_back(std::move(bout));
    }

    RoundRobin plan;
    RoundRobinTable table;
    std::vector<std::vector<RoundResult>> played; ///< in the order of the fixtures
};

} // namespace polhode::ui
