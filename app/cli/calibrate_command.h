#pragma once

#include "app/cli/commands.h"
#include "app/cli/data_options.h"

namespace polhode::cli {

struct CalibrateOptions {
    DataOptions data;
    std::string channel;
    std::vector<std::string> unknowns;
    bool freeOffset = false;
    std::string save;
};

void addCalibrateOptions(CLI::App& command, CalibrateOptions& options);
void calibrateCommand(const SceneOptions& source, const CalibrateOptions& options,
                      std::ostream& out);

} // namespace polhode::cli
