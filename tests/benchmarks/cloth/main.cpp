// Prints what a flag in the wind costs, and how well its ledger closes. Arguments give the numbers
// of nodes a side.
#include "physics/run/simulation/simulation.h"
#include "tests/support/deformables.h"
#include "tests/support/processor_time.h"

#include <fmt/format.h>

#include <cstdlib>
#include <string>

int main(int count, char** arguments) {
    using namespace polhode;
    constexpr int seconds = 5;
    constexpr int samplesPerSecond = 10;
    std::vector<int> sides{32, 64, 128};
    if (count > 1) {
        sides.resize(count - 1);
        std::transform(arguments + 1, arguments + count, sides.begin(),
                       [](const char* text) { return std::max(std::stoi(text), 2); });
    }
    fmt::print("{:<6} {:<13} {:>10} {:>9} {:>19} {:>17}\n", "nodes", "cloth", "CPU s / s",
               "lost (J)", "worst residual (J)", "of the lost (%)");
    for (const int side : sides) {
        for (const bool inextensible : {false, true}) {
            Simulation simulation(test::flagInWind(side, inextensible));
            const double start = test::processorSeconds();
            WorldSample world;
            double worst = 0;
            for (int k = 1; k <= seconds * samplesPerSecond; ++k) {
                world = simulation.sample(static_cast<double>(k) / samplesPerSecond).world;
                worst = std::max(worst, std::abs(world.residual()));
            }
            fmt::print("{:<6} {:<13} {:>10.3f} {:>9.2f} {:>19.1e} {:>17.3f}\n", side,
                       inextensible ? "inextensible" : "elastic",
                       (test::processorSeconds() - start) / seconds, world.ledger.lost(), worst,
                       100 * worst / world.ledger.lost());
        }
    }
}
