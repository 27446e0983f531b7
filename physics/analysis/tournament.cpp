#include "physics/analysis/tournament.h"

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

void playTournament(const Scene& scene, std::span<const int> rounds, const JobOptions& options,
                    const std::function<void(const RoundResult&)>& report) {
    requireMatch(scene);
    std::vector<Verdict> verdicts(rounds.size());
    runJobs(
        rounds.size(), options,
        [&](std::size_t i, const std::stop_token& stop) {
            verdicts[i] = playRound(scene, rounds[i], stop).value_or(Verdict{});
        },
        [&](std::size_t i) { report({rounds[i], verdicts[i]}); });
}

TournamentSummary summarise(const Scene& scene, std::span<const RoundResult> results) {
    requireMatch(scene);
    TournamentSummary summary{.rounds = static_cast<int>(results.size())};
    for (const Top& top : scene.tops) {
        summary.tops.push_back({.top = top.id});
    }
    for (const auto& [round, verdict] : results) {
        summary.draws += verdict.winner ? 0 : 1;
        for (TopRecord& record : summary.tops) {
            if (record.top == verdict.winner) {
                ++(verdict.finish == Finish::Over ? record.overWins : record.spinWins);
                record.points += pointsFor(*scene.match, verdict.finish);
            }
        }
    }
    if (summary.rounds == 0) {
        return summary;
    }
    for (TopRecord& record : summary.tops) {
        record.winRate = static_cast<double>(record.wins()) / summary.rounds;
        record.low = wilsonLow(record.wins(), summary.rounds);
        record.high = 1 - wilsonLow(summary.rounds - record.wins(), summary.rounds);
    }
    return summary;
}

} // namespace polhode
