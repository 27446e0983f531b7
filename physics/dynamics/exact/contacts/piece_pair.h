#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

namespace polhode {

/// Two pieces that may touch during this tick.
struct PiecePair {
    PairKey key;
    const Piece* a;
    const Piece* b;
    const Transform* still;          ///< where the second body is, if it is static
    const ContactMemory* remembered; ///< may be null
    Vec3 axis = Vec3::Zero();        ///< its manifold's
    bool isFollowed = false; ///< its manifold came from the persistent one that it remembered
    std::shared_ptr<const PersistentManifold> persistentManifold; ///< made in this tick
    bool isInCluster = false; ///< it shares a contact with others that touch at the same spot

    // Readings, on the first body.
    double gap = infinity;
    double slip = 0;
    Vec3 normalImpulse = Vec3::Zero();
    Vec3 frictionImpulse = Vec3::Zero();
};

} // namespace polhode
