#pragma once

#include "physics/shapes/shapes.h"
#include "tests/support/surfaces.h"

namespace polhode::test {

/// A saw of 48 mm across and 8 mm high. Each blade rises along a slope to its tip, and drops in a
/// face that leads when it spins to the left. `side` is -1 for its mirror image in the plane y = 0.
inline Shape sawLayer(int blades, double side = 1, double depth = 0.006) {
    constexpr int pointsOnBlade = 12;
    Prism prism{{}, 0.008};
    for (int blade = 0; blade < blades; ++blade) {
        for (int i = 0; i <= pointsOnBlade; ++i) {
            const double share = static_cast<double>(i) / pointsOnBlade;
            const double azimuth = 2 * pi * (blade + 0.97 * share) / blades;
            const double radius = 0.024 - depth * (1 - share);
            prism.outline.emplace_back(radius * std::cos(azimuth),
                                       side * radius * std::sin(azimuth));
        }
    }
    return Compound{{{prism, {Vec3::Zero(), turnAbout(Vec3::UnitX(), -pi / 2)}}}};
}

inline Mesh modelOf(const Shape& shape) {
    return meshOf(tessellate(shape, 64));
}

} // namespace polhode::test
