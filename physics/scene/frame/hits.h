#pragma once

#include "physics/core/id.h"
#include "physics/core/math.h"

namespace polhode {

/// An impact between the layers of two tops.
struct Hit {
    double time = 0;
    Id a = Id::World;
    Id b = Id::World;
    Vec3 point = Vec3::Zero();
    double impulse = 0; ///< N s
    bool operator==(const Hit&) const = default;
};

/// Layer impacts come in bursts, and a burst counts as one hit. The gap affects the count alone,
/// and never the motion.
struct HitCount {
    static constexpr double gap = 0.02; ///< s

    int count = 0;
    Hit latest; ///< the impact that opened the latest burst
    double lastImpact = -infinity;

    void add(const Hit& impact) {
        if (impact.time - lastImpact > gap) {
            ++count;
            latest = impact;
        }
        lastImpact = impact.time;
    }
    bool operator==(const HitCount&) const = default;
};

} // namespace polhode
