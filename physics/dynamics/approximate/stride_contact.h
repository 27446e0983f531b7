#pragma once

#include "physics/dynamics/model/state.h"

#include <span>

namespace polhode {

using Vec3f = Eigen::Vector3f;

/// Gaps within this share of a body's size are level: compliant contacts sag by about as much.
inline constexpr double levelShare = 2e-3;

/// The gap of a point that is not there (m).
inline constexpr float absentGap = 1e9F;

/// Its first eight floats are read as one `Pack`.
struct StridePoint {
    Vec3f normal;
    Vec3f armA;
    float gap;
    float force;       ///< the warm start
    float measuredGap; ///< where the manifold was found
    Feature feature;
};

/// It is read as one `Pack`.
struct StrideMaterial {
    float friction;
    float staticFriction;
    float restitution;
    float patchRadius;
    float rollingFriction;
    float rollingDamping;
    std::array<float, 2> unused{};
};

/// Two pieces that may touch within a stride. Its first ten floats are read as `Pack`s.
struct alignas(32) StrideContact {
    Vec3f apart;    ///< from b's centre to a's, where the manifold was found
    float size;     ///< of the first body
    Vec3f friction; ///< this and the torque are the warm start
    Vec3f torque;
    Vec3f axis;     ///< the manifold's
    float startGap; ///< the least. With no points, it is the gap along the axis
    const StrideMaterial* material;
    PairKey key;
    /// A deferred contact (see gap_watch.h) may have none yet.
    std::span<const StridePoint> points;
};

/// What sorting contacts into batches and packs needs to know of one.
struct ContactEntry {
    StrideContact* contact;
    int slotA;
    int slotB;
    int number = 0;          ///< among all the stride's contacts
    std::uint8_t points = 0; ///< how many are solved, which is none while it is deferred
    std::uint8_t angularRows = 0;
    bool easing = false;  ///< it began inside, and is moved out in position only
    bool ofBalls = false; ///< a `BallPack` could hold it

    /// Counts the contact's rows, so that it will be solved.
    void activate() {
        const StrideMaterial& material = *contact->material;
        points = static_cast<std::uint8_t>(contact->points.size());
        angularRows = points > 1 || material.patchRadius > 0 ? 1 : 0;
        if (material.rollingFriction + material.rollingDamping > 0) {
            angularRows = 3;
        }
    }
};

/// What a contact did to its first body in a stride. It is written as one `Pack`.
struct ContactOutcome {
    std::array<float, 3> normalImpulse;
    std::array<float, 3> frictionImpulse;
    float clearance; ///< the least gap, with any overlap that is being eased out
    float slip;      ///< zero unless it bears a load
};

} // namespace polhode
