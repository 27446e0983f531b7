#pragma once

#include "physics/dynamics/model/state.h"

#include <span>

namespace polhode {

using Vec3f = Eigen::Vector3f;

/// Gaps within this share of a body's size are level: compliant contacts sag by about as much.
inline constexpr double levelShare = 2e-3;

struct StridePoint {
    Vec3f normal;
    Vec3f armA;
    float gap;
    float measuredGap; ///< where the manifold was found
    Feature feature;
};

struct StrideMaterial {
    float friction;
    float staticFriction;
    float restitution;
    float patchRadius;
    float rollingFriction;
    float rollingDamping;
};

/// Two pieces that may touch within a stride.
struct StrideContact {
    PairKey key;
    std::span<const StridePoint> points;
    const WarmStart* last; ///< never null
    Vec3f apart;           ///< from b's centre to a's, where the manifold was found
    Vec3f axis;            ///< the manifold's
    float size;            ///< of the first body
    float startGap;        ///< the least
    StrideMaterial material;
    int number = 0; ///< among those that have points
    int slotA = 0;
    int slotB = 0;
    bool easing = false; ///< it began inside, and is moved out in position only
};

/// What a contact did to its first body in a stride.
struct ContactOutcome {
    Vec3f normalImpulse;
    Vec3f frictionImpulse;
    float clearance; ///< the least gap, with any overlap that is being eased out
    float slip;      ///< zero unless it bears a load
};

} // namespace polhode
