#pragma once

#include "physics/scene/frame/standing.h"
#include "physics/scene/scene.h"

#include <stop_token>
#include <string_view>

namespace polhode {

/// Throws `InputError` if the scene has no match.
void requireMatch(const Scene& scene);

/// The start of a round, as a scene of its own with the same ids. Round 0 is the scene as written;
/// any other draws its launches and its recoil from the seed and its number alone. Throws
/// `InputError` if a round above 0 is asked of a scene with no match.
Scene sceneOfRound(const Scene& scene, int round);

/// Plays a round to its finish. It gives nothing if it is stopped. Throws `InputError` and
/// `DivergenceError`.
std::optional<Verdict> playRound(const Scene& scene, int round, const std::stop_token& stop = {});

/// "spin", "over" or "draw".
std::string_view wordFor(Finish finish);

int pointsFor(const Match& match, Finish finish);

} // namespace polhode
