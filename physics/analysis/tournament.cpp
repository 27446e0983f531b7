#include "physics/analysis/tournament.h"

#include <utility>

namespace polhode {
namespace {

/// The normal distribution's 97.5th percentile.
constexpr double z95 = 1.959963984540054;

/// The lower end of the score interval (Wilson 1927). The textbook's difference is rationalised, so
/// that no wins give exactly 0.
double wilsonLow(double wins, double rounds) {
    const double spread = z95 * std::sqrt(wins * (rounds - wins) / rounds + square(z95) / 4);
    return square(wins) / rounds / (wins + square(z95) / 2 + spread);
}

} // namespace

void playTournament(const Scene& scene, std::span<const int> bouts, const JobOptions& options,
                    const std::function<void(Bout)>& report) {
    requireMatch(scene);
    std::vector<std::vector<RoundResult>> played(bouts.size());
    runJobs(
        bouts.size(), options,
        [&](std::size_t i, const std::stop_token& stop) {
            played[i] = playBout(scene, bouts[i], stop);
        },
        [&](std::size_t i) { report(std::exchange(played[i], {})); });
}

WinRate winRateOf(int wins, int bouts) {
    if (bouts == 0) {
        return {};
    }
    return {static_cast<double>(wins) / bouts, wilsonLow(wins, bouts),
            1 - wilsonLow(bouts - wins, bouts)};
}

void TopRecord::add(const Match& match, Bout bout, Id side) {
    ++bouts;
    points += pointsIn(match, bout, side);
    if (winnerOf(match, bout) == side) {
        ++(bout.back().verdict.finish == Finish::Over ? overWins : spinWins);
    }
}

TournamentSummary summarise(const Scene& scene, std::span<const RoundResult> results) {
    requireMatch(scene);
    TournamentSummary summary;
    for (const Top& top : scene.tops) {
        summary.tops.push_back({.top = top.id});
    }
    for (const Bout bout : boutsAmong(*scene.match, results)) {
        ++summary.bouts;
        summary.draws += winnerOf(*scene.match, bout) ? 0 : 1;
        for (TopRecord& record : summary.tops) {
            record.add(*scene.match, bout, record.top);
        }
    }
    return summary;
}

} // namespace polhode
