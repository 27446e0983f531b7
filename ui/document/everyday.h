#pragma once

#include "physics/core/math.h"

namespace polhode::ui {

/// 8,000 rpm, an ordinary launch.
inline constexpr double usualLaunchSpin = 8000 * (2 * pi / 60);
/// No hand launches a top quite upright, and one that is would never wobble.
inline constexpr double usualLaunchTilt = 3 * (pi / 180);

/// Sizes new springs, forces and arrows in any world, a weightless one too (m/s^2).
inline constexpr double everydayGravity = 9.81;

} // namespace polhode::ui
