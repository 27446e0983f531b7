#pragma once

#include <iosfwd>
#include <string>

namespace CLI {
class App;
} // namespace CLI

namespace polhode::cli {

/// What `track` and `spin` are given.
struct VideoOptions {
    std::string file;
    std::string start; ///< --at or --disc
    std::string last;
    std::string rate;
    std::string size;
    std::string scale;
    std::string roughSpin; ///< --near
};

void addTrackOptions(CLI::App& command, VideoOptions& options);
void addSpinOptions(CLI::App& command, VideoOptions& options);
void trackCommand(const VideoOptions& options, std::ostream& out);
void spinCommand(const VideoOptions& options, std::ostream& out);

} // namespace polhode::cli
