#pragma once

#include "physics/geometry/contact/collider.h"

#include <vector>

namespace polhode {

/// The colliders of one body, as its shape adds them.
struct ColliderList {
    std::size_t room = 0; ///< how many the scene's limit leaves for this body
    Transform placement;  ///< in the body, of what is added next
    std::vector<Collider> colliders;

    /// Throws `InputError` if there is no more room.
    Collider& add(Collider::Geometry geometry);
    /// Adds a round edge as short arcs, each with tight bounds.
    void addLips(const Lip& whole, double halfThickness = 0);
};

/// The solid between two circles about z, each given as (r, z).
Revolved frustumOf(const Vec2& lower, const Vec2& upper);

} // namespace polhode
