#pragma once

#include "physics/geometry/profile.h"

namespace polhode {

/// How far a solid reaches from its origin along a unit direction: the largest x . direction.
double reachAlong(const Profile& profile, const Vec3& direction);
/// Minus infinity for a plane, and for a mesh that is not loaded.
double reachAlong(const Shape& shape, const Vec3& direction);

/// The smallest box along the world's axes that holds a placed solid. Empty where it has no reach.
Bounds boundsOf(const Profile& profile, const Pose& pose = {});
Bounds boundsOf(const Shape& shape, const Pose& pose = {});

} // namespace polhode
