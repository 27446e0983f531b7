#pragma once

#include "physics/geometry/contact/manifold.h"

namespace polhode {

/// The manifold of a face that lies still on another. Finding one is costly, so it is carried from
/// tick to tick: its points go with the first body, and their gaps follow.
class PersistentManifold {
public:
    /// `found` has every point with a gap up to `reach`. It serves until some part of the first
    /// body has moved by `reuseDistance` against the second.
    PersistentManifold(const Manifold& found, const Transform& placeA, const Transform& placeB,
                       double reach, double reuseDistance);

    /// Returns false if it no longer serves. `radius` is the first body's.
    bool follow(const Transform& placeA, const Transform& placeB, double radius, double margin,
                Manifold& manifold) const;

private:
    Transform relative_;
    double reach_;
    double reuseDistance_;
    Manifold local_; ///< positions and spokes in the first body's frame, normals in the second's
};

} // namespace polhode
