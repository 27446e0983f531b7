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
    int threads = 0;    ///< the most that may be used; 0 for one per core
    std::string output; ///< must not be one of the scene's own files
    /// Is called with each scene that the result depends on, before the command runs.
    std::function<void(const Scene&)> opened;
};

struct RunOptions {
    std::string duration = "10";
    std::string rate = "100";
    std::vector<std::string> channels;
    int round = 0;
};

/// How many bouts a study of battles plays, and what one is. Each is 0 if it was not given.
struct BoutOptions {
    int rounds = 0;
    int matches = 0;
    int firstTo = 0;
};

struct MatchOptions {
    BoutOptions bouts;
    bool summary = false;
    std::string shard = "1/1";
    std::vector<std::string> tops; ///< of a round robin
    std::string library;
};

/// Gives the scene's match the length that was asked for, and returns the number of bouts. Throws
/// `InputError`.
int applyBoutOptions(const BoutOptions& options, int usual, Scene& scene);

/// Opens the scene, applies the settings and calls `use`. Any `InputError` names the source.
void withScene(const SceneOptions& options, const std::function<void(const Scene&)>& use);

bool isStandardOutput(const std::string& file);

/// Calls `write` on standard output, or on `file` atomically. Throws if it could not be written.
void withOutput(const std::string& file, const std::function<void(std::ostream&)>& write);

/// Throws an `InputError` that names `option` if `output` is the same file as one of `inputs`.
void refuseToReplace(const std::string& option, const std::string& output,
                     const std::vector<std::string>& inputs);

/// Reads a quantity, with or without its unit. Throws an `InputError` that names `option`.
double optionValue(const std::string& option, const std::string& text, Dimension dimension);

/// The same, for a whole number in this range.
std::size_t countOf(const std::string& option, const std::string& text, std::size_t least,
                    std::size_t most);

/// Reads `--duration`. Throws `InputError`.
double durationOf(const std::string& text);

/// Writes one line to standard error, with control characters replaced by spaces.
void report(std::string message);

void runCommand(const SceneOptions& source, const RunOptions& options, std::ostream& out);
void matchCommand(const SceneOptions& source, const MatchOptions& options, std::ostream& out);
void roundRobinCommand(const SceneOptions& source, const MatchOptions& options, std::ostream& out);
void benchCommand(const SceneOptions& source, const std::string& duration, std::ostream& out);
void checkCommand(const SceneOptions& source, std::ostream& out);
void packCommand(const SceneOptions& source, std::ostream& out);
void channelsCommand(const SceneOptions& source, std::ostream& out);
void examplesCommand(std::ostream& out);

} // namespace polhode::cli
