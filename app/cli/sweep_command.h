#pragma once

#include "app/cli/commands.h"

namespace CLI {
class App;
} // namespace CLI

namespace polhode::cli {

struct SweepOptions {
    std::vector<std::string> axes;
    std::vector<std::string> measures;
    std::vector<std::string> columns;
    std::string duration = "10";
    std::string from = "0";
    std::string shard = "1/1";
};

void addSweepOptions(CLI::App& command, SweepOptions& options);
void sweepCommand(const SceneOptions& source, const SweepOptions& options, const BoutOptions& bouts,
                  std::ostream& out);

} // namespace polhode::cli
