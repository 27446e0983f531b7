#include "app/cli/commands.h"
#include "app/cli/progress_bar.h"
#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/core/quantity.h"
#include "physics/io/csv_writer.h"
#include "physics/run/battle/rounds.h"
#include "physics/run/channels.h"
#include "physics/run/sample_count.h"
#include "physics/run/simulation/simulation.h"
#include "physics/run/watch/watch.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <utility>

namespace polhode::cli {
namespace {

struct Sampling {
    double rate;
    std::int64_t rows;
    double duration;
};

Sampling samplingOf(const RunOptions& options) {
    const double duration = durationOf(options.duration);
    const double rate = optionValue("--rate", options.rate, Dimension::Rate);
    if (rate <= 0) {
        throw InputError("--rate", "must be above 0");
    }
    if (duration * rate > mostRunRows) {
        throw InputError("--rate", fmt::format("a run may print {} rows at most", mostRunRows));
    }
    return {rate, sampleCount(duration, rate), duration};
}

std::vector<Channel> chartedChannels(const Scene& scene) {
    std::vector<Channel> channels;
    for (const ChartSettings& chart : chartsOf(scene)) {
        for (const Channel& channel : chart.channels) {
            if (std::ranges::find(channels, channel) == channels.end()) {
                channels.push_back(channel);
            }
        }
    }
    return channels;
}

std::vector<Channel> namedChannels(const Scene& scene, const std::vector<std::string>& lists) {
    std::vector<Channel> channels;
    for (const std::string& list : lists) {
        const std::vector<Channel> named = parseChannels(scene, list);
        channels.insert(channels.end(), named.begin(), named.end());
    }
    return channels;
}

void writeRun(const Scene& scene, const std::vector<Channel>& channels, Sampling sampling,
              std::ostream& out) {
    Simulation simulation(scene);
    simulation.omitForces();
    CsvWriter csv(out);
    csv.heading("time", "s");
    for (const Channel& channel : channels) {
        csv.heading(channelName(scene, channel), siSymbol(quantityOf(scene, channel)->dimension));
    }
    csv.endRow();
    double lastTime = -1;
    const auto writeRow = [&](const Frame& frame) {
        if (std::exchange(lastTime, frame.time) == frame.time) {
            return; // a stop at the very time of a row is found only after it
        }
        csv.number(frame.time);
        for (const Channel& channel : channels) {
            csv.number(readChannel(frame, channel));
        }
        csv.endRow();
    };
    ProgressBar progress(&out == &std::cout);
    for (std::int64_t row = 0; row < sampling.rows && out; ++row) {
        const Frame frame =
            simulation.sample(static_cast<double>(row) / sampling.rate, Stops::Heed);
        writeRow(frame);
        if (frame.isStop) {
            return;
        }
        progress.show(static_cast<double>(row + 1) / static_cast<double>(sampling.rows));
    }
    // A stop may still come between the last row and the end.
    if (out && stopConditionOf(scene) != nullptr) {
        if (const Frame end = simulation.sample(sampling.duration, Stops::Heed); end.isStop) {
            writeRow(end);
        }
    }
}

} // namespace

void runCommand(const SceneOptions& source, const RunOptions& options, std::ostream& out) {
    const Sampling sampling = samplingOf(options);
    withScene(source, [&](const Scene& scene) {
        if (scene.world.accuracy == Accuracy::Fast) {
            report(source.source + ": note: the accuracy is \"fast\", so bodies take the "
                                   "approximate step; world.energy.residual shows its error");
        }
        writeRun(sceneOfRound(scene, options.round),
                 options.channels.empty() ? chartedChannels(scene)
                                          : namedChannels(scene, options.channels),
                 sampling, out);
    });
}

} // namespace polhode::cli
