#pragma once

#include "app/cli/data_options.h"

#include <iosfwd>

namespace polhode::cli {

struct FitOptions {
    DataOptions data;
    std::string model = "spin-decay";
};

void addFitOptions(CLI::App& command, FitOptions& options);
void fitCommand(const FitOptions& options, std::ostream& out);

} // namespace polhode::cli
