#pragma once

// The catalogue's tops in the first preset stadium, launched alike.

#include "physics/run/battle/set_down.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/match/stadiums.h"
#include "physics/scene/top/catalogue.h"
#include "tests/support/scenes.h"

#include <utility>

namespace polhode::test {

inline constexpr double duelSpin = 800;

inline Scene emptyArena() {
    Scene scene{.world = {.airDensity = 1.2}};
    const StadiumPreset& arena = stadiumPresets().front();
    scene.match = Match{addScenery(scene, arena.bowl, Vec3::Zero(), arena.material).id};
    return scene;
}

inline void launchIn(Scene& scene, const CatalogueEntry& entry, double x, double tilt) {
    Top& top = addTop(scene, duelSpin, tilt);
    top = fit(Shelf::Tops, entry.top, top);
    top.position.x() = x;
    top.lean = x > 0 ? pi : 0;
    top.position = setDown(scene, top);
}

/// As players launch: a flat tip banked high on the slope to race, any other near the middle.
inline void launchToFight(Scene& scene, const CatalogueEntry& entry, double side) {
    const bool races = entry.top.driver.tip == Tip::Flat;
    launchIn(scene, entry, side * (races ? 0.1 : 0.04), races ? 0.4 : 0.03);
}

inline Scene duelOf(const CatalogueEntry& first, const CatalogueEntry& second) {
    Scene scene = emptyArena();
    launchToFight(scene, first, -1);
    launchToFight(scene, second, 1);
    return scene;
}

/// How long a top spins alone, to the next tenth of a second.
inline double soloTime(const CatalogueEntry& entry) {
    Scene scene = emptyArena();
    const Match rules = *std::exchange(scene.match, std::nullopt);
    launchIn(scene, entry, 0.03, 0.03);
    Simulation simulation(std::move(scene));
    double time = 0;
    for (double spin = duelSpin; std::abs(spin) >= rules.stopSpin && time < rules.timeLimit;) {
        time += 0.1;
        const BodySample top = simulation.sample(time).bodies.back();
        spin = top.angularVelocity.dot(top.pose.orientation * Vec3::UnitZ());
    }
    return time;
}

} // namespace polhode::test
