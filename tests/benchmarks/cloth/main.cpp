// Prints what a flag in the wind and a cloth that falls in a heap cost by the clock, how well their
// ledgers close, and how often an edge is through a triangle. Arguments give the flags' numbers of
// nodes a side.
#include "physics/core/parallel.h"
#include "physics/run/simulation/simulation.h"
#include "tests/support/deformables.h"

#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace polhode {
namespace {

void measure(std::string_view name, Scene (*make)(int, bool), int side, int seconds, int threads) {
    useThreads(threads);
    constexpr int samplesPerSecond = 50;
    for (const bool inextensible : {false, true}) {
        Simulation simulation(make(side, inextensible));
        double spent = 0;
        double lost = 0;
        double worst = 0;
        int crossings = 0;
        for (int k = 1; k <= seconds * samplesPerSecond; ++k) {
            const auto start = std::chrono::steady_clock::now();
            const Frame frame = simulation.sample(static_cast<double>(k) / samplesPerSecond);
            spent +=
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            lost = frame.world.ledger.lost();
            worst = std::max(worst, std::abs(frame.world.residual()));
            crossings += test::crossingsIn(frame);
        }
        fmt::print("{:<6} {:<6} {:<13} {:>7} {:>10.3f} {:>9.2f} {:>19.1e} {:>17.3f} {:>10}\n", name,
                   side, inextensible ? "inextensible" : "elastic", threadsInUse(), spent / seconds,
                   lost, worst, 100 * worst / lost, crossings);
        std::fflush(stdout);
    }
}

} // namespace
} // namespace polhode

int main(int count, char** arguments) {
    using namespace polhode;
    std::vector<int> sides{32, 64, 128};
    if (count > 1) {
        sides.resize(count - 1);
        std::transform(arguments + 1, arguments + count, sides.begin(),
                       [](const char* text) { return std::max(std::stoi(text), 2); });
    }
    fmt::print("{:<6} {:<6} {:<13} {:>7} {:>10} {:>9} {:>19} {:>17} {:>10}\n", "scene", "nodes",
               "cloth", "threads", "s / s", "lost (J)", "worst residual (J)", "of the lost (%)",
               "crossings");
    for (const int side : sides) {
        measure("flag", test::flagInWind, side, 5, 1);
        measure("flag", test::flagInWind, side, 5, 0);
    }
    measure("heap", test::clothFallingInAHeap, 48, 2, 0);
}
