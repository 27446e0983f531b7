#include "app/cli/sweep_command.h"

#include "app/cli/progress_bar.h"
#include "app/cli/shard.h"
#include "app/cli/vary_option.h"
#include "physics/analysis/sweep_table.h"
#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/core/quantity.h"
#include "physics/core/text.h"
#include "physics/io/csv_writer.h"
#include "physics/run/channels.h"

#include <CLI/CLI.hpp>

#include <iostream>

namespace polhode::cli {
namespace {

constexpr const char* sweepExamples =
    R"(STAT is final, min, max, mean, period, amplitude or time-below=VALUE. A run ends early if the
scene's world.stop_when turns true. A column's formula names a measure by its STAT. The measure
win-rate:TOP plays the scene's match, and gives that top's share of wins with its 95% interval.

Examples:
  polhode-cli sweep top.polhode --vary "red.disc.mass=10..30 g:5" \
      --measure "time-below=500 rpm:red.spin" --duration 300
  polhode-cli sweep top.polhode --vary red.driver.friction=0.1..0.4:7 --vary red.tilt=0..0.2:3 \
      --measure final:red.spin --measure max:red.tilt --duration 20 --shard 2/4
  polhode-cli sweep example:smash-against-stamina --vary "red.layer.shape.depth=0..6 mm:4" \
      --measure win-rate:red --rounds 40
  polhode-cli sweep example:lesson-pendulum --vary L.value=0.2..1:5 \
      --measure period:bob.position.x --column "T2=period^2")";

SweepAxis parseAxis(const Scene& scene, const std::string& text) {
    const Varied varied = parseVaried(scene, text);
    const std::string range = varied.range.value_or("");
    try {
        const std::size_t colon = range.rfind(':');
        if (colon == std::string::npos) {
            throw InputError("", "expected PATH=FROM..TO:COUNT");
        }
        const auto [from, to] = parseRangeEnds(range.substr(0, colon), varied.number.dimension);
        if (!from || !to) {
            throw InputError("", "a sweep needs both ends of its range");
        }
        SweepAxis axis{varied.number.path, *from, *to, 0};
        axis.count = static_cast<int>(countOf("COUNT", range.substr(colon + 1), 1, mostSweepRuns));
        return axis;
    } catch (const InputError& error) {
        throw error.within("--vary " + text);
    }
}

Id topNamed(const Scene& scene, std::string_view name) {
    std::vector<std::string_view> names;
    for (const Top& top : scene.tops) {
        if (names.emplace_back(top.name) == name) {
            return top.id;
        }
    }
    throw InputError("", "no top is named \"" + std::string(name) + '"' + didYouMean(name, names));
}

/// One for each channel of the list. Only a channel can hold a colon, so the first one splits.
void addMeasures(const Scene& scene, std::string_view text, std::vector<Measure>& measures) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) {
        throw InputError("", "expected STAT:CHANNEL");
    }
    const std::string_view stat = text.substr(0, colon);
    const std::size_t equals = stat.find('=');
    const Statistic statistic = statisticNamed(trimmed(stat.substr(0, equals)));
    const bool hasThreshold = equals != std::string_view::npos;
    if (hasThreshold != (statistic == Statistic::TimeBelow)) {
        throw InputError("", hasThreshold ? "only time-below takes a value"
                                          : "expected time-below=VALUE:CHANNEL");
    }
    if (statistic == Statistic::WinRate) {
        measures.push_back(Measure::winRateOf(topNamed(scene, trimmed(text.substr(colon + 1)))));
        return;
    }
    for (const Channel& channel : parseChannels(scene, text.substr(colon + 1))) {
        const Unit unit = siUnit(quantityOf(scene, channel)->dimension);
        measures.push_back(
            {statistic, channel, hasThreshold ? parseQuantity(stat.substr(equals + 1), unit) : 0});
    }
}

SweepPlan sweepPlanOf(const Scene& scene, const SweepOptions& options) {
    SweepPlan plan;
    for (const std::string& axis : options.axes) {
        plan.axes.push_back(parseAxis(scene, axis));
    }
    for (const std::string& measure : options.measures) {
        try {
            addMeasures(scene, measure, plan.measures);
        } catch (const InputError& error) {
            throw error.within("--measure " + measure);
        }
    }
    std::ranges::transform(options.columns, std::back_inserter(plan.columns), Calculation::from);
    plan.duration = durationOf(options.duration);
    plan.from = optionValue("--from", options.from, Dimension::Time);
    return plan;
}

void writeSweep(const Scene& scene, const SweepPlan& plan, const Shard& shard, int threads,
                std::ostream& out) {
    const SweepTable table(scene, plan);
    CsvWriter csv(out);
    table.writeHeadings(csv);

    const std::vector<std::size_t> runs = shard.jobsAmong(runCountOf(plan));
    ProgressBar progress(&out == &std::cout);
    std::stop_source stop;
    double finished = 0;
    runSweep(scene, plan, runs, {threads, stop.get_token()}, [&](const SweepRow& row) {
        table.writeRow(row, csv);
        if (!out.flush()) {
            stop.request_stop();
        }
        progress.show(++finished / static_cast<double>(runs.size()));
    });
}

} // namespace

void addSweepOptions(CLI::App& command, SweepOptions& options) {
    command.add_option("--vary", options.axes, "Evenly spaced values of a property; repeatable")
        ->type_name("PATH=FROM..TO:COUNT")
        ->allow_extra_args(false)
        ->required();
    command.add_option("--measure", options.measures, "What to note of each run; repeatable")
        ->type_name("STAT:CHANNEL")
        ->allow_extra_args(false)
        ->required();
    command.add_option("--duration", options.duration, "Time to simulate each (default 10 s)")
        ->type_name("S");
    command.add_option("--from", options.from, "Leave the time before this out of every measure")
        ->type_name("S");
    command
        .add_option("--column", options.columns, "A column that a formula works out; repeatable")
        ->type_name("NAME=FORMULA")
        ->allow_extra_args(false);
    command.add_option("--shard", options.shard, "Do only every Nth run, from run I on")
        ->type_name("I/N");
    command.footer(sweepExamples);
}

void sweepCommand(const SceneOptions& source, const SweepOptions& options, const BoutOptions& bouts,
                  std::ostream& out) {
    const Shard shard = parseShard(options.shard);
    withScene(source, [&](const Scene& scene) {
        Scene swept = scene;
        SweepPlan plan = sweepPlanOf(scene, options);
        if (std::ranges::any_of(plan.measures, &Measure::isWinRate)) {
            plan.bouts = applyBoutOptions(bouts, usualBouts, swept);
        } else if (bouts.rounds + bouts.matches > 0 || bouts.firstTo > 0) {
            throw InputError("--measure", "rounds and matches are played only for a win-rate");
        }
        checkSweep(swept, plan);
        writeSweep(swept, plan, shard, source.threads, out);
    });
}

} // namespace polhode::cli
