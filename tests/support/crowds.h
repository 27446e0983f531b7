#pragma once

// Scenes with many bodies, for tests and benchmarks.

#include "physics/scene/things.h"
#include "tests/support/scenes.h"

namespace polhode::test {

/// Four upright planes, `reach` from the origin, around a floor.
inline void addPen(Scene& scene, double reach, const Material& material = {}) {
    addScenery(scene, Plane{}, Vec3::Zero(), material);
    for (const Vec3& inward : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0)}) {
        addScenery(scene, Plane{}, -reach * inward, material).pose.orientation =
            turnAbout(Vec3::UnitZ().cross(inward), pi / 2);
    }
}

inline Scene tumblingBoxes(int count) {
    Scene scene;
    addPen(scene, 0.35);
    Dice dice(1);
    for (int i = 0; i < count; ++i) {
        const int row = i / 3 % 3;
        const int level = i / 9;
        Body& box = addBody(scene, Box{{0.12, 0.1, 0.08}},
                            Vec3(i % 3 - 1, row - 1, level + 1) * 0.2 + dice.vector(-0.01, 0.01));
        box.pose.orientation = dice.orientation();
        box.rigidbody->angularVelocity = dice.vector(-5, 5);
    }
    return scene;
}

/// Circles of 2 cm radius in rows of `across`, over a floor between two walls.
inline Scene fallingCircles(int count, int across, double spacing) {
    Scene scene;
    scene.world.planar = true;
    addPen(scene, spacing * (across + 1) / 2);
    Dice dice(2);
    for (int i = 0; i < count; ++i) {
        const int level = i / across;
        const double x = spacing * (i % across - (across - 1) / 2.0) + dice.between(-0.004, 0.004);
        addBody(scene, Sphere{0.02}, {x, 0, spacing * (level + 1)}).rigidbody->velocity = {
            dice.between(-0.2, 0.2), 0, 0};
    }
    return scene;
}

/// Cubes of this side, each a little to one side of the last.
inline Scene tower(int count, double side) {
    Scene scene;
    addScenery(scene, Plane{});
    for (int i = 0; i < count; ++i) {
        addBody(scene, Box{Vec3::Constant(side)}, Vec3(0.02 * (i % 3), 0, i + 0.5) * side);
    }
    return scene;
}

inline Joint& addJoint(Scene& scene, const JointType& type, Id a, Id b = Id::World) {
    return scene.joints.emplace_back(Joint{nextId(scene), uniqueName(scene, "joint"), type, a, b});
}

/// Links of 0.25 m, let go from level.
inline Scene chain(int count) {
    Scene scene;
    Id last = Id::World;
    for (int i = 0; i < count; ++i) {
        Body& link = addBody(scene, Box{{0.25, 0.1, 0.1}}, {0.25 * (i + 0.5), 0, 10});
        link.collides = false;
        addJoint(scene, BallJoint{}, link.id, last).anchorA = {-0.125, 0, 0};
        last = link.id;
    }
    return scene;
}

/// Tops that are thrown at each other in a bowl.
inline Scene battle(int count) {
    Scene scene;
    addScenery(scene, Bowl{.radius = 0.2, .depth = 0.04});
    for (int i = 0; i < count; ++i) {
        const Vec3 outward(std::cos(2 * pi * i / count), std::sin(2 * pi * i / count), 0);
        Top& top = addTop(scene, i % 2 == 0 ? 900 : -800, 0.05);
        top.position = (0.06 + 0.003 * i) * outward + Vec3(0, 0, 0.008);
        top.velocity = -0.3 * outward;
    }
    return scene;
}

} // namespace polhode::test
