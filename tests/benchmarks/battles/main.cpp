// Prints what a round of each example battle costs, and its slowest simulated second, which may
// come after the finish. The argument is the number of rounds.
#include "physics/run/battle/rounds.h"
#include "physics/run/simulation/simulation.h"
#include "resources/examples/examples.h"
#include "tests/support/processor_time.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <string>

namespace polhode::test {
namespace {

/// Long enough (s) for the losers to fall, roll and come to rest.
constexpr double aftermath = 20;
/// How long (s) a scene with no match is watched.
constexpr double showLength = 200;

struct RoundCost {
    double toFinish = 0;
    double worstSecond = 0;
};

RoundCost measureRound(const Scene& scene, int round) {
    const double start = processorSeconds();
    Simulation simulation(sceneOfRound(scene, round));
    RoundCost cost;
    for (double end = scene.match ? infinity : showLength; simulation.time() < end;) {
        const double before = processorSeconds();
        for (int tick = 0; tick < Simulation::ticksPerSecond; ++tick) {
            simulation.step();
            if (end == infinity && simulation.standing().verdict) {
                cost.toFinish = processorSeconds() - start;
                end = simulation.time() + aftermath;
            }
        }
        cost.worstSecond = std::max(cost.worstSecond, processorSeconds() - before);
    }
    return cost;
}

} // namespace
} // namespace polhode::test

int main(int count, char** arguments) {
    using namespace polhode;
    const int rounds = count > 1 ? std::max(std::stoi(arguments[1]), 1) : 20;
    fmt::print("{:<26} {:>13} {:>20}\n", "example", "CPU s / round", "worst CPU s in 1 s");
    for (const Example& example : examples()) {
        const Scene scene = openScene("example:" + example.name);
        if (scene.tops.size() < 2) {
            continue;
        }
        test::RoundCost all;
        for (int round = 0; round < (scene.match ? rounds : 1); ++round) {
            const test::RoundCost cost = test::measureRound(scene, round);
            all.toFinish += cost.toFinish / rounds;
            all.worstSecond = std::max(all.worstSecond, cost.worstSecond);
        }
        fmt::print("{:<26} {:>13} {:>20.3f}\n", example.name,
                   scene.match ? fmt::format("{:.3f}", all.toFinish) : "no match", all.worstSecond);
    }
}
