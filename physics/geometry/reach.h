#pragma once

#include "physics/geometry/profile.h"

#include <algorithm>

namespace polhode {

/// The largest `reach(item)` in a list; minus infinity in an empty one.
template <class List, class Reach>
double farthestOf(const List& list, Reach reach) {
    double farthest = -infinity;
    for (const auto& item : list) {
        farthest = std::max(farthest, reach(item));
    }
    return farthest;
}

/// How far a solid reaches from its origin along a unit direction: the largest x . direction.
double reachAlong(const Profile& profile, const Vec3& direction);

/// The smallest box along the world's axes that holds a placed solid, from its `reachAlong`.
template <class Solid>
Bounds boundsByReach(const Solid& solid, const Pose& pose) {
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 direction = pose.orientation.conjugate() * Vec3::Unit(axis);
        bounds.max()[axis] = pose.position[axis] + reachAlong(solid, direction);
        bounds.min()[axis] = pose.position[axis] - reachAlong(solid, -direction);
    }
    return bounds;
}

Bounds boundsOf(const Profile& profile, const Pose& pose = {});

} // namespace polhode
