#pragma once

#include "physics/run/battle/rounds.h"

#include <span>
#include <vector>

namespace polhode {

struct RoundResult {
    int round = 0;
    Verdict verdict;
    bool operator==(const RoundResult&) const = default;
};

/// What a study counts as one win: a round, or under `Match::firstTo` all the rounds of a match.
using Bout = std::span<const RoundResult>;

/// Gives a win rate to within ten percentage points, in under a minute.
inline constexpr int usualBouts = 100;

/// Throws `InputError` if one study cannot have this many.
void requireBouts(const Match& match, std::size_t count);

/// The number, from 1, of the bout that a round belongs to.
int boutOfRound(const Match& match, int round);

/// Plays the bout of this number. A match that nobody has won after ten rounds for each point is a
/// draw. It gives no rounds if it is stopped. Throws `InputError`, and `DivergenceError` with the
/// round's number.
std::vector<RoundResult> playBout(const Scene& scene, int number, const std::stop_token& stop = {});

/// Splits rounds that are in order.
std::vector<Bout> boutsAmong(const Match& match, std::span<const RoundResult> rounds);

int pointsIn(const Match& match, Bout bout, Id top);
/// Absent in a draw.
std::optional<Id> winnerOf(const Match& match, Bout bout);

} // namespace polhode
