#pragma once

#include "physics/core/math.h"

namespace polhode {

/// How two balls lie to each other.
struct BallPair {
    /// `between` runs from b's centre to a's.
    BallPair(const Vec3& between, double radiusA, double radiusB)
        : apart(between), distance(between.norm()), gap(distance - radiusA - radiusB) {}

    /// Unit, from b to a. Balls with one centre part along x.
    Vec3 normal() const { return distance > 0 ? Vec3(apart / distance) : Vec3::UnitX(); }

    Vec3 apart;
    double distance;
    double gap; ///< negative if they overlap
};

} // namespace polhode
