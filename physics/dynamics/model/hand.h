#pragma once

#include "physics/core/math.h"

#include <optional>

namespace polhode {

/// The natural frequency of the mouse spring (rad/s), at which a held body follows within about two
/// frames.
inline constexpr double handRate = 30;
/// Some 30 g (m/s^2): enough to throw, and too little to force a body through a wall.
inline constexpr double strongestPull = 300;

/// What the user's hand does to one body.
struct Hand {
    Vec3 point = Vec3::Zero(); ///< in the body's frame, from its centre of mass
    Vec3 force = Vec3::Zero();
    std::optional<Vec3> target; ///< where it draws the point; with none, it only pushes
};

} // namespace polhode
