#pragma once

#include "physics/core/dimension.h"
#include "physics/core/series.h"

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string>

namespace CLI {
class App;
} // namespace CLI

namespace polhode::cli {

/// What every command that takes a recording is given.
struct DataOptions {
    std::string file;
    std::string sheet;
    std::string encoding;
    std::string time;
    std::string against;             ///< a column of any quantity, in place of `time`
    std::vector<std::string> values; ///< one for each curve that is read, or none
    std::string run;
    std::string unit;
    std::string timeUnit;
    std::string decimal;
    std::string from;
    std::string until;
    bool keepAll = false;
};

/// Adds DATA, after any positional arguments that `command` has, and the options that go with it.
void addDataOptions(CLI::App& command, DataOptions& options);

/// A column, as it was read.
struct UsedColumn {
    std::size_t number = 0; ///< from 1
    std::string name;
    std::string unit;
    Dimension dimension = Dimension::None;
};

struct MeasuredData {
    Series series;
    UsedColumn time;
    UsedColumn value;

    /// Adds the columns to a command's result.
    void describeIn(nlohmann::ordered_json& result) const;
};

/// The rows in range, in SI units and in order of time. What was left out goes to standard error.
/// Throws `InputError`, which names the file, also if the values' unit is not of `expected`.
MeasuredData readData(const DataOptions& options, std::optional<Dimension> expected,
                      std::size_t curve = 0);

} // namespace polhode::cli
