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
    double tolerance; ///< a gap under this is touch
    Precision precision;
};

/// Looking past the end of the stride leaves slack at a plane that is not quite reached.
inline constexpr double horizonFactor = 1.5;

/// A manifold is kept for a whole stride, so it must be the one at which the pieces meet: the plane
/// between them as they start would bend a glancing blow, and trip a ball at a flush seam. This
/// carries `placeA` along `velocity` until they touch, and returns how long that takes.
double lookAhead(Encounter& encounter, Manifold& manifold);

} // namespace polhode
