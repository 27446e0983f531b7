#include "app/cli/fit_command.h"

#include "app/cli/json_output.h"
#include "physics/analysis/calculation.h"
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
  polhode-cli fit swing.txt --model damped-sine --time 1 --value 3
  polhode-cli fit sweep.csv --against L.value --value T2 --result "g=4*pi^2/slope")help";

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
    if (const std::optional<FitParameter> period = fit.period()) {
        json["period"] = period->value;
        json["period_error"] = period->error;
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
    command
        .add_option(
            "--against", options.data.against,
            "A column of any quantity in place of the times; the model is then a line unless given")
        ->type_name("COL")
        ->excludes("--time");
    command
        .add_option("--result", options.results,
                    "A formula of the parameters, given with its error; repeatable")
        ->type_name("NAME=FORMULA")
        ->allow_extra_args(false);
    command.footer(fitExamples);
}

void fitCommand(const FitOptions& options, std::ostream& out) {
    if (options.data.values.size() > 1) {
        throw InputError("--value", "a fit takes one column");
    }
    const bool isAgainstTime = options.data.against.empty();
    const auto named =
        std::ranges::find(fitModels(), options.model, [](FitModel each) { return keyOf(each); });
    const FitModel usual = isAgainstTime ? FitModel::SpinDecay : FitModel::Line;
    const FitModel model = named != fitModels().end() ? *named : usual;
    const MeasuredData data =
        readData(options.data, model == FitModel::SpinDecay ? std::optional(Dimension::AngularSpeed)
                                                            : std::nullopt);
    try {
        // Only a sensor's record has glitches. In a table of trials, a peak is the finding.
        const Glitches glitches =
            options.data.keepAll || !isAgainstTime ? Glitches::Keep : Glitches::SetAside;
        const Fit fit = fitCurve(data.series, model, glitches);
        nlohmann::ordered_json json = fitAsJson(fit);
        for (const std::string& text : options.results) {
            try {
                const FitResult result = resultOf(Calculation::from(text), fit, data.time.dimension,
                                                  data.value.dimension);
                json["results"][result.name] = {{"value", result.value},
                                                {"error", result.error},
                                                {"unit", siSymbol(result.dimension)}};
            } catch (const InputError& error) {
                throw error.within("--result " + text);
            }
        }
        data.describeIn(json);
        writeJson(json, out);
    } catch (const InputError& error) {
        throw error.within(options.data.file);
    }
}

} // namespace polhode::cli
