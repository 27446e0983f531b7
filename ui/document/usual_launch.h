#pragma once

#include "physics/core/math.h"

namespace polhode::ui {

/// 8,000 rpm, an ordinary launch.
inline constexpr double usualLaunchSpin = 8000 * (2 * pi / 60);
/// No hand launches a top quite upright, and one that is would never wobble.
inline constexpr double usualLaunchTilt = 3 * (pi / 180);

} // namespace polhode::ui
