#pragma once

#include "physics/analysis/bout.h"
#include "physics/analysis/jobs.h"

namespace polhode {

/// Plays the bouts of these numbers, and hands each to `report` in their order, from any thread.
/// Throws `InputError`, and `DivergenceError` with the round's number.
void playTournament(const Scene& scene, std::span<const int> bouts, const JobOptions& options,
                    const std::function<void(Bout)>& report);

/// A share of wins, with the ends of its 95% Wilson interval.
struct WinRate {
    double share = 0;
    double low = 0;
    double high = 1;
};

WinRate winRateOf(int wins, int bouts);

struct TopRecord {
    Id top = Id::World;
    int bouts = 0;    ///< that it played, draws included
    int spinWins = 0; ///< by the finish of the bout's last round
    int overWins = 0;
    int points = 0; ///< from all its rounds

    int wins() const { return spinWins + overWins; }
    WinRate rate() const { return winRateOf(wins(), bouts); }
    /// Counts a bout in which it played as the top `side`.
    void add(const Match& match, Bout bout, Id side);
};

struct TournamentSummary {
    int bouts = 0;
    int draws = 0;
    std::vector<TopRecord> tops; ///< in the scene's order
};

TournamentSummary summarise(const Scene& scene, std::span<const RoundResult> results);

} // namespace polhode
