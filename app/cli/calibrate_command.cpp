#include "app/cli/calibrate_command.h"

#include "app/cli/json_output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/vary_option.h"
#include "physics/analysis/calibration.h"
#include "physics/core/error.h"
#include "physics/io/atomic_file.h"
#include "physics/io/scene_assets.h"
#include "physics/io/scene_file.h"
#include "physics/run/channels.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <ostream>

namespace polhode::cli {
namespace {

constexpr const char* calibrateExamples = R"(Examples:
  polhode-cli calibrate top.polhode tachometer.csv --unit rpm --channel red.spin \
      --vary red.driver.patch_radius --vary red.layer.spin_drag --vary red.spin --save tuned.polhode
  polhode-cli calibrate top.polhode tachometer.csv --until 60 --channel red.spin \
      --vary "red.driver.patch_radius=0.1..2 mm"
  polhode-cli calibrate throw.polhode path.csv --channel ball.position.x,ball.position.z \
      --value x --value y --free-offset --vary ball.rigidbody.velocity.x)";

/// The number of iterations is not known in advance, so the bar is half full after this many.
constexpr double usualSearchRounds = 4;

Unknown parseUnknown(const Scene& scene, const std::string& text) {
    const Varied varied = parseVaried(scene, text);
    try {
        const auto [low, high] =
            parseRangeEnds(varied.range.value_or(".."), varied.number.dimension);
        if (low && high && *low >= *high) {
            throw InputError("", "LOW must be below HIGH");
        }
        return {varied.number.path, low.value_or(-infinity), high.value_or(infinity)};
    } catch (const InputError& error) {
        throw error.within("--vary " + text);
    }
}

CalibrationPlan calibrationPlanOf(const Scene& scene, const CalibrateOptions& options) {
    const std::vector<Channel> channels = parseChannels(scene, options.channel);
    if (channels.size() != std::max<std::size_t>(options.data.values.size(), 1)) {
        throw InputError("--channel", "expected one channel, or a --value for each");
    }
    CalibrationPlan plan{.freeOffset = options.freeOffset};
    for (const Channel& channel : channels) {
        plan.targets.push_back({channel});
    }
    plan.glitches = options.data.keepAll ? Glitches::Keep : Glitches::SetAside;
    for (const std::string& unknown : options.unknowns) {
        plan.unknowns.push_back(parseUnknown(scene, unknown));
    }
    return plan;
}

Calibration calibrateWithProgress(const Scene& scene, const CalibrationPlan& plan, int threads) {
    ProgressBar progress(false);
    double rounds = 0;
    return calibrate(scene, plan, {threads, {}}, [&](const Calibration&) {
        ++rounds;
        progress.show(rounds / (rounds + usualSearchRounds));
    });
}

void writeCalibration(const Calibration& found, const std::vector<MeasuredData>& data,
                      std::ostream& out) {
    nlohmann::ordered_json json;
    for (const Estimate& estimate : found.estimates) {
        json["parameters"][estimate.path] = {
            {"value", estimate.value}, {"error", estimate.error}, {"at_bound", estimate.atBound}};
    }
    if (found.offset) {
        json["offset"] = {{"value", found.offset->value}, {"error", found.offset->error}};
    }
    json["rms"] = found.rms;
    json["points"] = found.curve.size();
    json["outliers"] = found.outliers.size();
    json["runs"] = found.runs;
    json["converged"] = found.converged;
    json["warnings"] = found.warnings;
    data.front().describeIn(json);
    for (std::size_t i = 1; i < data.size(); ++i) {
        nlohmann::ordered_json other;
        data[i].describeIn(other);
        json["other_columns"].push_back(other["columns"]);
    }
    writeJson(json, out);
}

} // namespace

void addCalibrateOptions(CLI::App& command, CalibrateOptions& options) {
    addDataOptions(command, options.data);
    command
        .add_option("--channel", options.channel,
                    "The channel that is to follow the data; or several, with a --value for each")
        ->type_name("A[,B]")
        ->required();
    command.add_option("--vary", options.unknowns, "A property to tune; repeatable, units allowed")
        ->type_name("PATH[=LOW..HIGH]")
        ->allow_extra_args(false)
        ->required();
    command.add_flag("--free-offset", options.freeOffset,
                     "Also fit a time that is added to the data's times");
    command.add_option("--save", options.save, "Write the tuned scene to this file")
        ->type_name("FILE");
    command.footer(calibrateExamples);
}

void calibrateCommand(const SceneOptions& source, const CalibrateOptions& options,
                      std::ostream& out) {
    withScene(source, [&](const Scene& scene) {
        if (!options.save.empty()) {
            std::vector<std::string> inputs = assetFiles(scene);
            inputs.push_back(options.data.file);
            refuseToReplace("--save", options.save, inputs);
            const AtomicFile trial(options.save); // a bad path is refused before the search
        }
        CalibrationPlan plan = calibrationPlanOf(scene, options);
        std::vector<MeasuredData> data;
        for (CalibrationTarget& target : plan.targets) {
            const Dimension dimension = quantityOf(scene, target.channel)->dimension;
            data.push_back(readData(options.data, dimension, data.size()));
            target.data = std::move(data.back().series);
        }
        const Calibration found = calibrateWithProgress(scene, plan, source.threads);
        for (const std::string& warning : found.warnings) {
            report(source.source + ": warning: " + warning);
        }
        writeCalibration(found, data, out);
        if (!options.save.empty()) {
            writeSceneFile(found.tuned, options.save);
        }
    });
}

} // namespace polhode::cli
