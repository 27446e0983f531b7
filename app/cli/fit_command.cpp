#include "app/cli/fit_command.h"

#include "physics/analysis/fit.h"
#include "physics/core/error.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <ostream>

namespace polhode::cli {
namespace {

constexpr const char* fitExamples = R"help(Examples:
  polhode-cli fit tachometer.csv --unit rpm
  polhode-cli fit phone.csv --value "Gyroscope z (rad/s)" --from 2.5 --until 40
  polhode-cli fit swing.txt --model damped-sine --time 1 --value 3)help";

nlohmann::ordered_json numberOrNull(std::optional<double> number) {
    return number ? nlohmann::ordered_json(*number) : nlohmann::ordered_json();
}

nlohmann::ordered_json sharesAsJson(const LossShares& shares) {
    return {{"friction", shares.friction}, {"viscous", shares.viscous}, {"air", shares.air}};
}

nlohmann::ordered_json fitAsJson(const Fit& fit) {
    nlohmann::ordered_json json{
        {"model", keyOf(fit.model)}, {"points", fit.points}, {"outliers", fit.outliers.size()},
        {"start", fit.start},        {"rms", fit.rms},       {"suits_data", fit.suitsData}};
    for (const FitParameter& parameter : fit.parameters) {
        json["parameters"][parameter.name] = {{"value", parameter.value},
                                              {"error", parameter.error}};
    }
    if (fit.model == FitModel::SpinDecay || fit.halfLife) {
        json["half_life"] = numberOrNull(fit.halfLife);
        json["half_life_error"] =
            numberOrNull(fit.halfLife ? std::optional(fit.halfLifeError) : std::nullopt);
    }
    if (fit.model == FitModel::SpinDecay) {
        json["stop_time"] = numberOrNull(fit.stopTime);
    }
    if (fit.losses) {
        json["losses"] = sharesAsJson(*fit.losses);
        json["loss_errors"] = sharesAsJson(fit.lossErrors);
    }
    return json;
}

} // namespace

void addFitOptions(CLI::App& command, FitOptions& options) {
    addDataOptions(command, options.data);
    std::vector<std::string> keys;
    for (const FitModel model : fitModels()) {
        keys.emplace_back(keyOf(model));
    }
    command
        .add_option("--model", options.model,
                    "spin-decay (default), exponential, line, parabola or damped-sine")
        ->type_name("M")
        ->check(CLI::IsMember(keys).description(""));
    command.footer(fitExamples);
}

void fitCommand(const FitOptions& options, std::ostream& out) {
    if (options.data.values.size() > 1) {
        throw InputError("--value", "a fit takes one column");
    }
    const FitModel model =
        *std::ranges::find(fitModels(), options.model, [](FitModel each) { return keyOf(each); });
    const MeasuredData data =
        readData(options.data, model == FitModel::SpinDecay ? std::optional(Dimension::AngularSpeed)
                                                            : std::nullopt);
    try {
        const Glitches glitches = options.data.keepAll ? Glitches::Keep : Glitches::SetAside;
        nlohmann::ordered_json json = fitAsJson(fitCurve(data.series, model, glitches));
        data.describeIn(json);
        out << json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) << '\n';
    } catch (const InputError& error) {
        throw error.within(options.data.file);
    }
}

} // namespace polhode::cli
