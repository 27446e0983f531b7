#pragma once

#include "physics/run/battle/set_down.h"
#include "tests/support/scenes.h"

namespace polhode::test {

inline Top& addPlayer(Scene& scene, const Vec2& place, double spin) {
    Top& top = addTop(scene, spin, 0);
    top.position = {place.x(), place.y(), 0.1};
    top.position = setDown(scene, top);
    return top;
}

/// Twins that meet in a bowl with one exit, at +y. The stop spin is so high that a round is short.
inline Scene quickMatch() {
    Scene scene;
    scene.world.airDensity = 1.2;
    const Bowl bowl{.radius = 0.16, .depth = 0.04, .wall = 0.05, .exits = {{pi / 2, 1}}};
    scene.match = Match{.stadium = addScenery(scene, bowl).id, .stopSpin = 500};
    addScenery(scene, Plane{}, {0, 0, -0.05});
    addPlayer(scene, {-0.04, 0}, 600).velocity = {0.3, 0, 0};
    addPlayer(scene, {0.04, 0}, 600).velocity = {-0.3, 0, 0};
    for (Top& top : scene.tops) {
        top.layer.spinDrag = 3;
    }
    return scene;
}

} // namespace polhode::test
