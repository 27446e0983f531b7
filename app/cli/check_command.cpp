#include "app/cli/commands.h"
#include "physics/run/simulation/simulation.h"

#include <ostream>

namespace polhode::cli {

void checkCommand(const SceneOptions& source, std::ostream& out) {
    withScene(source, [&](const Scene& scene) {
        for (const std::string& warning : Simulation(scene).overlapWarnings()) {
            report(source.source + ": warning: " + warning);
        }
        out << source.source << ": ok\n";
    });
}

} // namespace polhode::cli
