#pragma once

#include "ui/view/gl/disc_cover.h"
#include "ui/view/gl/lighting.h"

#include <span>

// In a crowd, a small ball is drawn as an impostor: a square that faces the eye and is shaded as a
// ball. Its depth is that of its centre, which shows only where it is sunk into something.

namespace polhode::ui {

inline constexpr std::size_t fewestSolidsForImpostors = 200;

bool suitsImpostor(const Solid& solid, const Camera& camera);

/// Whether any of an impostor may show past those nearer to the eye, which it then joins.
bool showsPast(DiscCover& nearer, const Solid& ball, const Camera& camera);

/// Those that do not lie wholly in the shadow of others, from the nearest to the light.
std::vector<const Solid*> shadowCastersAmong(std::span<const Solid* const> balls,
                                             const Camera& camera, const ShadowMap& shadows);

} // namespace polhode::ui
