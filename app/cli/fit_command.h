#pragma once

#include "app/cli/data_options.h"

#include <iosfwd>
#include <vector>

namespace polhode::cli {

struct FitOptions {
    DataOptions data;
    std::string model; ///< when empty, spin-decay against time and otherwise a line
    std::vector<std::string> results;
};

void addFitOptions(CLI::App& command, FitOptions& options);
void fitCommand(const FitOptions& options, std::ostream& out);

} // namespace polhode::cli
