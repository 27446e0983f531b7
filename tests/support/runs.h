#pragma once

#include "physics/run/replay/recording.h"
#include "physics/run/simulation/simulation.h"

#include <QTest>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace polhode::test {

inline constexpr Id floorId{2};
inline constexpr Id ballId{3};
inline constexpr Id brickId{4};

/// A spinning ball that bounces on the floor, and a brick that tumbles far above it.
inline Scene ballAndBrick() {
    Scene scene;
    scene.world.airDensity = 1.2;
    scene.bodies = {{.id = floorId, .name = "floor", .shape = Plane{}},
                    {.id = ballId,
                     .name = "ball",
                     .shape = Sphere{0.05},
                     .pose = {.position = {0, 0, 0.1}},
                     .rigidbody = Rigidbody{.velocity = {1, 0, 0}, .angularVelocity = {0, 0, 100}}},
                    {.id = brickId,
                     .name = "brick",
                     .shape = Box{{0.2, 0.1, 0.05}},
                     .pose = {.position = {0, 1, 1000}},
                     .rigidbody = Rigidbody{.angularVelocity = {1, 20, 1}}}};
    return scene;
}

/// Waits in the event loop, for long enough that only a real hang fails on a loaded machine.
template <class Condition>
bool eventually(Condition condition) {
    constexpr int patienceMilliseconds = 120'000;
    return QTest::qWaitFor(condition, patienceMilliseconds);
}

/// Whether these are, to the bit, the samples that a plain simulation of the scene gives.
template <class Samples>
bool areSamplesOf(const Samples& samples, Scene scene) {
    Simulation reference(std::move(scene));
    double index = 0;
    return std::ranges::all_of(samples, [&](const Frame& sample) {
        const Frame wanted = reference.sample(index++ / samplesPerSecond);
        return sample.time == wanted.time && sample.bodies == wanted.bodies &&
               sample.world == wanted.world;
    });
}

} // namespace polhode::test
