#pragma once

#include "tests/support/scenes.h"
#include "tests/support/surfaces.h"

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

inline constexpr std::size_t concaveModelKinds = 6;

/// A ring, a cup, a gear, a cup with no inner bottom, a bowl with no thickness and a jack of three
/// crossing bars, in turn. Each is within 7 cm of its origin.
inline Mesh randomConcaveModel(std::size_t kind, Dice& dice) {
    const Vec3 s = dice.vector(0.02, 0.035);
    const int segments = 8 + static_cast<int>(dice.below(17));
    const Vec2 down(0, -1);
    TriangleMesh surface;
    switch (kind % concaveModelKinds) {
    case 0:
        return meshOf(ringSurface(s.x() + 0.01, s.y() / 3, segments, segments / 2));
    case 1:
        return meshOf(tessellate(cupOf(s.x() + 0.01, 2 * s.y(), s.z() / 8), segments));
    case 2:
        return meshOf(tessellate(starOf(segments / 2, s.x(), s.x() + 0.012, s.y()), 0));
    case 3:
        surface = tessellate(cupOf(s.x() + 0.01, 2 * s.y(), s.z() / 8), segments);
        surface.triangles.resize(surface.triangles.size() - segments);
        return meshOf(surface);
    case 4:
        return meshOf(revolve(
            {{{0, -s.y()}, down}, {{s.x(), -s.y() / 2}, down}, {{s.x() + 0.012, s.y() / 2}, down}},
            segments));
    default:
        for (int axis = 0; axis < 3; ++axis) {
            surface.append(
                tessellate(Box{Vec3::Constant(0.02) + 2 * s[axis] * Vec3::Unit(axis)}, 0));
        }
        return meshOf(surface);
    }
}

} // namespace polhode::test
