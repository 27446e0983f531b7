// Prints what a simulated second of some typical scenes costs. Arguments pick scenes by name.
#include "physics/run/simulation/simulation.h"
#include "tests/support/crowds.h"
#include "tests/support/processor_time.h"
#include "tests/support/surfaces.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <vector>

namespace polhode::test {
namespace {

constexpr int measuredTicks = 5000;
constexpr int ticksBetweenLooks = 100;

/// Thrown onto the floor, where it bounces, rolls and settles.
Scene thrownModel(const TriangleMesh& surface) {
    Scene scene;
    addScenery(scene, Plane{});
    Body& body = addBody(scene, meshOf(surface), {0, 0, 0.2});
    body.pose.orientation = turnBy({1.1, 0.3, 0});
    body.rigidbody = {.velocity = {1, 0, 0}, .angularVelocity = {2, 5, 3}};
    return scene;
}

void measure(std::string_view name, Scene scene) {
    Simulation simulation(std::move(scene));
    simulation.forbidSleep();
    double total = 0;
    double worst = 0;
    int mostApproximate = 0;
    while (simulation.tick() < measuredTicks) {
        const double start = processorSeconds();
        for (int i = 0; i < ticksBetweenLooks; ++i) {
            simulation.step();
        }
        const double spent = processorSeconds() - start;
        total += spent;
        worst = std::max(worst, spent * Simulation::ticksPerSecond / ticksBetweenLooks);
        mostApproximate = std::max(mostApproximate, simulation.frame().world.approximateBodies);
    }
    const WorldSample world = simulation.frame().world;
    fmt::print("{:<10} {:>9.4f} {:>12.3f} {:>12} {:>13.3f} {:>13.1e}\n", name,
               total / simulation.time(), worst, mostApproximate, world.penetration * 1e3,
               world.residual());
}

} // namespace
} // namespace polhode::test

int main(int count, char** arguments) {
    using namespace polhode::test;
    const std::vector<std::string_view> wanted(arguments + 1, arguments + count);
    const std::vector<std::pair<std::string_view, polhode::Scene>> scenes{
        {"top", battle(1)},
        {"battle", battle(4)},
        {"tower", tower(20, 0.02)},
        {"chain", chain(30)},
        {"boxes", tumblingBoxes(30)},
        {"circles", fallingCircles(500, 25, 0.05)},
        {"scattered", fallingCircles(500, 500, 0.2)},
        // Each has 20,000 triangles.
        {"ring", thrownModel(ringSurface(0.05, 0.015, 200, 50))},
        {"cup", thrownModel(polhode::tessellate(cupOf(0.04, 0.08, 0.004), 2500))},
    };
    fmt::print("{:<10} {:>9} {:>12} {:>12} {:>13} {:>13}\n", "scene", "CPU s / s", "worst 0.1 s",
               "approximate", "overlap (mm)", "residual (J)");
    for (const auto& [name, scene] : scenes) {
        if (wanted.empty() || std::ranges::find(wanted, name) != wanted.end()) {
            measure(name, scene);
        }
    }
}
