#pragma once

#include "physics/core/math.h"

#include <optional>

namespace polhode {

/// What the user's hand does to one body.
struct Hand {
    Vec3 point = Vec3::Zero(); ///< in the body's frame, from its centre of mass
    Vec3 force = Vec3::Zero();
    std::optional<Vec3> target; ///< where it draws the point; with none, it only pushes
};

} // namespace polhode
