#include "physics/analysis/bout.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode {
namespace {

/// Ends a match whose rounds are all drawn, or worth no points.
constexpr int mostRoundsForPoint = 10;

int roundsSetAside(const Match& match) {
    return match.firstTo > 0 ? mostRoundsInMatch : 1;
}

} // namespace

void requireBouts(const Match& match, std::size_t count) {
    const std::size_t most = match.firstTo > 0 ? mostMatches : mostMatchRounds;
    if (count < 1 || count > most) {
        throw InputError("", fmt::format("a study has from 1 to {} {} in all, not {}", most,
                                         match.firstTo > 0 ? "matches" : "rounds", count));
    }
}

int boutOfRound(const Match& match, int round) {
    return (round - 1) / roundsSetAside(match) + 1;
}

std::vector<RoundResult> playBout(const Scene& scene, int number, const std::stop_token& stop) {
    requireMatch(scene);
    const Match& match = *scene.match;
    const int longest = std::clamp(mostRoundsForPoint * match.firstTo, 1, mostRoundsInMatch);
    std::vector<RoundResult> rounds;
    int round = (number - 1) * roundsSetAside(match);
    do {
        const std::optional<Verdict> verdict = playRound(scene, ++round, stop);
        if (!verdict) {
            return {};
        }
        rounds.push_back({round, *verdict});
    } while (std::ssize(rounds) < longest && !winnerOf(match, rounds));
    return rounds;
}

std::vector<Bout> boutsAmong(const Match& match, std::span<const RoundResult> rounds) {
    std::vector<Bout> bouts;
    for (auto first = rounds.begin(); first != rounds.end();) {
        const auto end = std::find_if(first, rounds.end(), [&](const RoundResult& later) {
            return boutOfRound(match, later.round) != boutOfRound(match, first->round);
        });
        bouts.emplace_back(first, end);
        first = end;
    }
    return bouts;
}

int pointsIn(const Match& match, Bout bout, Id top) {
    int points = 0;
    for (const auto& [round, verdict] : bout) {
        points += verdict.winner == top ? pointsFor(match, verdict.finish) : 0;
    }
    return points;
}

std::optional<Id> winnerOf(const Match& match, Bout bout) {
    const std::optional<Id> last = bout.empty() ? std::nullopt : bout.back().verdict.winner;
    return last && pointsIn(match, bout, *last) >= match.firstTo ? last : std::nullopt;
}

} // namespace polhode
