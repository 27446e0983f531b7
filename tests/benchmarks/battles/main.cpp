// Prints what a round of each example battle costs, and its slowest simulated second, which may
// come after the finish. The argument is the number of rounds.
#include "physics/run/battle/rounds.h"
#include "physics/run/simulation/simulation.h"
#include "resources/examples/examples.h"
#include "tests/support/bladed.h"
#include "tests/support/processor_time.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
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
    double length = 0; ///< simulated, to the finish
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
                cost.length = simulation.time();
                end = simulation.time() + aftermath;
            }
        }
        cost.worstSecond = std::max(cost.worstSecond, processorSeconds() - before);
    }
    return cost;
}

void printCost(const std::string& name, const Scene& scene, int rounds) {
    RoundCost all;
    for (int round = 0; round < (scene.match ? rounds : 1); ++round) {
        const RoundCost cost = measureRound(scene, round);
        all.toFinish += cost.toFinish / rounds;
        all.length += cost.length / rounds;
        all.worstSecond = std::max(all.worstSecond, cost.worstSecond);
    }
    fmt::print("{:<26} {:>13} {:>10.1f} {:>20.3f}\n", name,
               scene.match ? fmt::format("{:.3f}", all.toFinish) : "no match", all.length,
               all.worstSecond);
    std::fflush(stdout);
}

} // namespace
} // namespace polhode::test

int main(int count, char** arguments) {
    using namespace polhode;
    const int rounds = count > 1 ? std::max(std::stoi(arguments[1]), 1) : 20;
    fmt::print("{:<26} {:>13} {:>10} {:>20}\n", "example", "CPU s / round", "s / round",
               "worst CPU s in 1 s");
    for (const bool asModel : {false, true}) {
        Scene scene = openScene("example:attack-against-stamina");
        for (Top& top : scene.tops) {
            top.layer.part.shape = asModel ? test::modelOf(test::sawLayer(3)) : test::sawLayer(3);
        }
        test::printCost(asModel ? "saws, as models" : "saws, as prisms", scene, rounds);
    }
    Scene drawn = openScene("example:attack-against-stamina");
    for (Top& top : drawn.tops) {
        top.layer.part.shape = Bladed{3, 0.024, 0.006, 0.008, 0.005, {{0, 0}, {0.97, 1}}};
    }
    test::printCost("saws, drawn with a hole", drawn, rounds);
    for (const Example& example : examples()) {
        if (const Scene scene = openScene("example:" + example.name); scene.tops.size() >= 2) {
            test::printCost(example.name, scene, rounds);
        }
    }
}
