#pragma once

#include "tests/support/scenes.h"

namespace polhode::test {

inline constexpr std::size_t solidKinds = 11;

/// A solid of each kind in turn, within 7 cm of its origin.
inline Shape randomSolid(std::size_t kind, Dice& dice) {
    const Vec3 s = dice.vector(0.012, 0.035);
    Hull hull;
    for (int i = 0; i < 16; ++i) {
        hull.points.push_back(dice.vector(-0.03, 0.03));
    }
    const Lathe stemmed{
        {{0, -s.z()}, {s.x(), 0}, {s.x(), 0.005}, {0.004, 0.008}, {0.004, 0.03}, {0, 0.03}}};
    const Lathe cup{
        {{0, -0.02}, {s.x(), -0.02}, {0.04, 0.02}, {0.034, 0.02}, {0.008, -0.01}, {0, -0.01}}};
    const Prism bracket{
        {{-0.03, -0.02}, {0.03, -0.02}, {0.03, 0}, {-0.01, 0}, {-0.01, 0.03}, {-0.03, 0.03}},
        2 * s.y()};
    const Compound mallet{{{Sphere{0.015}, {Vec3(0, 0, 0.025)}},
                           {Box{{0.02, 0.03, 0.05}}, {Vec3::Zero(), dice.orientation()}}}};
    const std::array<Shape, solidKinds> shapes{Sphere{s.x()},
                                               Ellipsoid{s},
                                               Box{2 * s},
                                               Cylinder{s.x(), 2 * s.y()},
                                               Capsule{s.x(), 2 * s.y()},
                                               Cone{s.x(), 2 * s.y()},
                                               hull,
                                               stemmed,
                                               cup,
                                               bracket,
                                               mallet};
    return shapes[kind % solidKinds];
}

} // namespace polhode::test
