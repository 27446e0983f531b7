#pragma once

#include "physics/geometry/contact/manifold.h"
#include "physics/geometry/contact/transform.h"

namespace polhode {

/// The cached manifold of a contact at rest, which saves the narrow phase from tick to
/// tick. Its points move with the first body, and their gaps are updated to first order.
class PersistentManifold {
public:
    /// `found` has every point with a gap up to `reach`. It stays valid until some part of the
    /// first body has moved by `reuseDistance` relative to the second.
    PersistentManifold(const Manifold& found, const Transform& placeA, const Transform& placeB,
                       double reach, double reuseDistance);

    /// Writes the manifold at these poses, or returns false if it is no longer valid. `radius` is
    /// the first body's.
    bool follow(const Transform& placeA, const Transform& placeB, double radius, double margin,
                Manifold& manifold) const;

private:
    Transform placeA_;
    Transform placeB_;
    double reach_;
    double reuseDistance_;
    Manifold found_;
};

} // namespace polhode
