#pragma once

#include "physics/geometry/contact/manifold.h"
#include "physics/geometry/contact/transform.h"

namespace polhode {

/// The cached manifold of a contact, which saves the narrow phase as a tick begins. While the
/// contact is at rest, its points move with the first body, and their gaps are updated to first
/// order.
class PersistentManifold {
public:
    /// `found` has every point with a gap up to `reach`.
    PersistentManifold(const Manifold& found, Transform placeA, Transform placeB, double reach);

    /// Writes the manifold at these poses. Returns false instead if some part of the first body,
    /// which has this `radius`, has moved by `reuseDistance` relative to the second, or if a point
    /// within `margin` could be missing. With no `reuseDistance` it serves only at its own poses,
    /// and the coming step finds any point that is missing.
    bool follow(const Transform& placeA, const Transform& placeB, double radius,
                double reuseDistance, double margin, Manifold& manifold) const;

private:
    Transform placeA_;
    Transform placeB_;
    double reach_;
    Manifold found_;
};

} // namespace polhode
