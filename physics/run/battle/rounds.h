#pragma once

#include "physics/scene/frame/standing.h"
#include "physics/scene/scene.h"

#include <stop_token>
#include <string_view>

namespace polhode {

/// Throws `InputError` if the scene has no match.
void requireMatch(const Scene& scene);

/// The start of a round, as a scene of its own with the same ids. Round 0 is the scene as written.
/// In later rounds the launches and the recoil are random, and depend only on the scene's seed and
/// the round's number. Throws `InputError` for a round above 0 if the scene has no match.
Scene sceneOfRound(const Scene& scene, int round);

/// Plays a round to its finish. It gives nothing if it is stopped. Throws `InputError` and
/// `DivergenceError`.
std::optional<Verdict> playRound(const Scene& scene, int round, const std::stop_token& stop = {});

/// "spin", "over" or "draw".
std::string_view wordFor(Finish finish);

int pointsFor(const Match& match, Finish finish);

} // namespace polhode
