#pragma once

#include <CLI/App.hpp>

#include <string>

namespace polhode {

/// Gives a program the hidden flag `--manual-page`, which prints its help as a page for `man`, and
/// quits. The package's pages are made so, and cannot fall behind the options.
void addManualPageFlag(CLI::App& program, const std::string& version);

} // namespace polhode
