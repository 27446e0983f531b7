#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "physics/run/simulation/simulation.h"

#include <nlohmann/json.hpp>

#include <chrono>
#include <ctime>
#include <ostream>

namespace polhode::cli {

void benchCommand(const SceneOptions& source, const std::string& duration, std::ostream& out) {
    const double ticks = std::round(durationOf(duration) * Simulation::ticksPerSecond);
    withScene(source, [&](const Scene& scene) {
        // Borrowed, since a copy of a large scene would count against its memory.
        Simulation simulation(std::shared_ptr<const Scene>(&scene, [](const Scene*) {}));
        simulation.omitForces();
        simulation.forbidSleep();
        const auto wallStart = std::chrono::steady_clock::now();
        const std::clock_t cpuStart = std::clock();
        while (static_cast<double>(simulation.tick()) < ticks) {
            simulation.step();
        }
        const auto cpu = static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC;
        const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - wallStart;
        const auto [penetration, approximateBodies] = simulation.approximation();
        const nlohmann::ordered_json result{{"wall_s", wall.count()},
                                            {"cpu_s", cpu},
                                            {"steps", simulation.tick()},
                                            {"penetration", penetration},
                                            {"soft_step_bodies", approximateBodies}};
        writeJson(result, out);
    });
}

} // namespace polhode::cli
