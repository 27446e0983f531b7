// Prints how long a body that is the hull of the most points allowed takes to be ready to run.
#include "physics/core/limits.h"
#include "physics/dynamics/model/state.h"
#include "physics/geometry/hull.h"
#include "physics/run/simulation/simulation.h"
#include "tests/support/crowds.h"
#include "tests/support/processor_time.h"

#include <fmt/format.h>

#include <cstdio>

namespace polhode {
namespace {

/// `place` turns a random direction into a point.
void measure(std::string_view name, Vec3 (*place)(const Vec3&, test::Dice&)) {
    test::Dice dice(1);
    Hull hull;
    for (std::size_t i = 0; i < mostHullPoints; ++i) {
        hull.points.push_back(place(dice.direction(), dice));
    }
    Scene scene;
    test::addScenery(scene, Plane{});
    const double start = test::processorSeconds();
    const std::size_t corners = sharedHull(hull.points)->vertices.size();
    const double wrapped = test::processorSeconds();
    test::addBody(scene, std::move(hull), {0, 0, 2});
    Simulation(std::move(scene)).sample(tickLength);
    fmt::print("{:<24} {:>8} {:>12.2f} {:>20.2f}\n", name, corners, wrapped - start,
               test::processorSeconds() - start);
    std::fflush(stdout);
}

void measureAll() {
    using test::Dice;
    fmt::print("{:<24} {:>8} {:>12} {:>20}\n", "points", "corners", "hull (CPU s)",
               "to the first tick");
    measure("in a cube", [](const Vec3&, Dice& dice) { return dice.vector(-1, 1); });
    measure("on a cube",
            [](const Vec3& way, Dice&) -> Vec3 { return way / way.cwiseAbs().maxCoeff(); });
    measure("on a sphere", [](const Vec3& way, Dice&) { return way; });
    measure("on a flat ellipsoid",
            [](const Vec3& way, Dice&) { return Vec3(way.x(), way.y() / 2, way.z() / 100); });
    measure("on a cylinder's rims", [](const Vec3& way, Dice&) {
        const Vec2 spoke = way.head<2>().normalized();
        return Vec3(spoke.x(), spoke.y(), std::copysign(1.0, way.z()));
    });
}

} // namespace
} // namespace polhode

int main() {
    try {
        polhode::measureAll();
        return 0;
    } catch (const std::exception& error) {
        std::puts(error.what());
        return 1;
    }
}
