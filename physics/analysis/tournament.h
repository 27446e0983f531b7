#pragma once

#include "physics/analysis/jobs.h"
#include "physics/run/battle/rounds.h"

#include <span>
#include <vector>

namespace polhode {

struct RoundResult {
    int round = 0;
    Verdict verdict;
    bool operator==(const RoundResult&) const = default;
};

/// Hands each result to `report` in the order of `rounds`, from any thread. Throws `InputError`,
/// and `DivergenceError` with the round's number.
void playTournament(const Scene& scene, std::span<const int> rounds, const JobOptions& options,
                    const std::function<void(const RoundResult&)>& report);

struct TopRecord {
    Id top = Id::World;
    int spinWins = 0;
    int overWins = 0;
    int points = 0;
    double winRate = 0; ///< of all rounds, draws included
    double low = 0;     ///< the ends of its 95% Wilson interval
    double high = 1;

    int wins() const { return spinWins + overWins; }
};

struct TournamentSummary {
    int rounds = 0;
    int draws = 0;
    std::vector<TopRecord> tops; ///< in the scene's order
};

TournamentSummary summarise(const Scene& scene, std::span<const RoundResult> results);

} // namespace polhode
