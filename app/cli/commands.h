#pragma once

#include "physics/core/dimension.h"
#include "physics/scene/scene.h"

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

namespace polhode::cli {

/// What every command that takes a scene is given.
struct SceneOptions {
    std::string source;
    std::vector<std::string> settings;
    int threads = 0; ///< the most that may be used; 0 for one a core
};

struct RunOptions {
    std::string duration = "10";
    std::string rate = "100";
    std::vector<std::string> channels;
    int round = 0;
};

struct MatchOptions {
    int rounds = 100;
    bool summary = false;
    std::string shard = "1/1";
};

/// Opens the scene, applies the settings and calls `use`. Any `InputError` names the source.
void withScene(const SceneOptions& options, const std::function<void(const Scene&)>& use);

/// Calls `write` on standard output, or on `file` atomically if that is not empty. Throws if the
/// output could not be written.
void withOutput(const std::string& file, const std::function<void(std::ostream&)>& write);

/// Reads a quantity, with or without its unit. Throws `InputError`, placed at the option.
double optionValue(const std::string& option, const std::string& text, Dimension dimension);

/// Reads `--duration`. Throws `InputError`.
double durationOf(const std::string& text);

/// One line on standard error, whatever the message holds.
void report(std::string message);

void runCommand(const SceneOptions& source, const RunOptions& options, std::ostream& out);
void matchCommand(const SceneOptions& source, const MatchOptions& options, std::ostream& out);
void benchCommand(const SceneOptions& source, const std::string& duration, std::ostream& out);
void checkCommand(const SceneOptions& source, std::ostream& out);
void channelsCommand(const SceneOptions& source, std::ostream& out);
void examplesCommand(std::ostream& out);

} // namespace polhode::cli
