#pragma once

#include "physics/geometry/contact/collider.h"
#include "physics/geometry/contact/manifold.h"

namespace polhode {

/// Two pieces at the start of a stride.
struct Encounter {
    const Collider* a;
    const Collider* b;
    Transform placeA;
    Transform placeB;
    Vec3 velocity;   ///< of a's body, relative to b's
    double duration; ///< of the stride, at most
    double margin;
    double tolerance; ///< a gap under this (m) counts as touching
    Precision precision;
};

/// The search covers this multiple of the stride, so a contact that is not quite reached within the
/// stride still has slack.
inline constexpr double horizonFactor = 1.5;

/// Conservative advancement: moves `placeA` along `velocity` until the pieces touch, and returns
/// that time. A manifold is kept for a whole stride, so it must be the one at the time of impact.
/// The separating plane at the start would deflect a glancing hit wrongly, and trip a ball at a
/// flush seam.
double lookAhead(Encounter& encounter, Manifold& manifold);

} // namespace polhode
