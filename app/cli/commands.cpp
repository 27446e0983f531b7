#include "app/cli/commands.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/core/parallel.h"
#include "physics/core/quantity.h"
#include "physics/io/atomic_file.h"
#include "physics/io/scene_assets.h"
#include "physics/io/setting.h"
#include "physics/run/channels.h"
#include "physics/scene/soft_body/soft_nodes.h"
#include "resources/examples/examples.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <filesystem>
#include <iostream>
#include <system_error>

namespace polhode::cli {

void withScene(const SceneOptions& options, const std::function<void(const Scene&)>& use) {
    Scene scene = openScene(options.source);
    try {
        const Scene asWritten{.softBodies = scene.softBodies};
        refuseToReplace("--output", options.output, assetFiles(scene));
        applySettings(scene, options.settings, options.source);
        requireModels(scene);
        dropUnknownChannels(scene);
        for (const std::string& loss : lossesWithNodes(asWritten, scene)) {
            report(options.source + ": warning: " + loss);
        }
        for (const std::string& warning : assetWarnings(scene)) {
            report(options.source + ": warning: " + warning);
        }
        refuseToReplace("--output", options.output, assetFiles(scene));
        if (options.opened) {
            options.opened(scene);
        }
        useThreads(options.threads);
        use(scene);
    } catch (const InputError& error) {
        throw error.within(options.source);
    } catch (const DivergenceError& error) {
        throw DivergenceError(options.source + ": " + error.what());
    }
}

bool isStandardOutput(const std::string& file) {
    return file.empty() || file == "/dev/stdout" || file == "/dev/fd/1" ||
           file == "/proc/self/fd/1";
}

void withOutput(const std::string& file, const std::function<void(std::ostream&)>& write) {
    if (!isStandardOutput(file)) {
        AtomicFile output(file);
        write(output.stream());
        output.commit();
        return;
    }
    write(std::cout);
    if (!std::cout.flush()) {
        throw std::system_error(errno, std::generic_category(), "standard output: cannot write");
    }
}

void refuseToReplace(const std::string& option, const std::string& output,
                     const std::vector<std::string>& inputs) {
    std::error_code absent;
    for (const std::string& input : inputs) {
        if (std::filesystem::is_regular_file(input, absent) &&
            std::filesystem::equivalent(input, output, absent)) {
            throw InputError(option, fmt::format("it would replace {}, which is an input", input));
        }
    }
}

double optionValue(const std::string& option, const std::string& text, Dimension dimension) {
    try {
        return parseQuantity(text, siUnit(dimension));
    } catch (const InputError& error) {
        throw error.within(option);
    }
}

std::size_t countOf(const std::string& option, const std::string& text, std::size_t least,
                    std::size_t most) {
    const double count = optionValue(option, text, Dimension::None);
    if (count != std::floor(count) || count < static_cast<double>(least) ||
        count > static_cast<double>(most)) {
        throw InputError(option, fmt::format("expected a whole number from {} to {}, not {}", least,
                                             most, text));
    }
    return static_cast<std::size_t>(count);
}

double durationOf(const std::string& text) {
    const double duration = optionValue("--duration", text, Dimension::Time);
    if (duration < 0) {
        throw InputError("--duration", "cannot be negative");
    }
    if (duration > mostRunSeconds) {
        throw InputError("--duration", fmt::format("may be {} s at most", mostRunSeconds));
    }
    return duration;
}

void report(std::string message) {
    std::ranges::replace_if(message, [](unsigned char c) { return c < ' '; }, ' ');
    std::cerr << message << '\n';
}

} // namespace polhode::cli
