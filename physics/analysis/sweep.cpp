#include "physics/analysis/sweep.h"

#include "physics/analysis/scene_number.h"
#include "physics/analysis/tournament.h"
#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/core/quantity.h"
#include "physics/run/channels.h"
#include "physics/run/simulation/simulation.h"
#include "physics/run/watch/watch.h"
#include "physics/scene/things.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace polhode {
namespace {

/// Interior values are rounded to 15 digits, so that 0 to 1 in tenths gives exactly 0.3.
double valueOnAxis(const SweepAxis& axis, int step) {
    const int last = axis.count - 1;
    if (step == 0 || step == last) {
        return step == 0 ? axis.from : axis.to;
    }
    return withSignificantDigits((axis.from * (last - step) + axis.to * step) / last, 15);
}

std::vector<double> valuesOfRun(const SweepPlan& plan, std::size_t index) {
    std::vector<double> values(plan.axes.size());
    for (std::size_t i = values.size(); i-- > 0;) {
        const auto count = static_cast<std::size_t>(plan.axes[i].count);
        values[i] = valueOnAxis(plan.axes[i], static_cast<int>(index % count));
        index /= count;
    }
    return values;
}

std::vector<SceneNumber> numbersOfAxes(const Scene& scene, const SweepPlan& plan) {
    std::vector<SceneNumber> numbers;
    numbers.reserve(plan.axes.size());
    for (const SweepAxis& axis : plan.axes) {
        numbers.push_back(findNumber(scene, axis.path));
    }
    requireDistinct(numbers);
    return numbers;
}

/// "with top.spin=300, top.tilt=0.1"
std::string describeRun(const SweepPlan& plan, std::span<const double> values) {
    std::string text = "with";
    for (std::size_t i = 0; i < values.size(); ++i) {
        text +=
            fmt::format("{} {}={}", i > 0 ? "," : "", plan.axes[i].path, formatNumber(values[i]));
    }
    return text;
}

/// Samples at `from`, at every later tick, and at the very end.
std::vector<double> measureRun(Scene scene, const SweepPlan& plan, const std::stop_token& stop) {
    std::vector<Tally> tallies;
    tallies.reserve(plan.measures.size());
    for (const Measure& measure : plan.measures) {
        tallies.emplace_back(scene, measure);
    }
    const bool mayStop = stopConditionOf(scene) != nullptr;
    Simulation simulation(std::move(scene));
    simulation.omitForces();
    const auto timeOf = [&](std::int64_t tick) {
        return std::min(plan.duration, static_cast<double>(tick) / Simulation::ticksPerSecond);
    };
    // Takes one sample, and says whether the run is over.
    const auto take = [&](double time) {
        const Frame frame = simulation.sample(time, Stops::Heed);
        for (std::size_t i = 0; i < tallies.size(); ++i) {
            if (frame.time >= plan.from ||
                (frame.isStop && plan.measures[i].statistic == Statistic::Final)) {
                tallies[i].add(frame.time, readChannel(frame, plan.measures[i].channel));
            }
        }
        return frame.isStop || time == plan.duration ||
               std::ranges::all_of(tallies, &Tally::isSettled);
    };
    for (std::int64_t tick = 0; !stop.stop_requested(); ++tick) {
        // A force is a mean since the sample before, so the first that counts needs that one too.
        const double next = timeOf(tick + 1);
        const bool isWanted =
            mayStop || next == plan.duration ||
            (next >= plan.from && std::ranges::any_of(tallies, &Tally::needsEverySample));
        if (!isWanted) {
            if (simulation.tick() < tick) {
                simulation.step();
            }
        } else if (take(timeOf(tick)) ||
                   (timeOf(tick) < plan.from && plan.from < next && take(plan.from))) {
            break;
        }
    }
    std::vector<double> results(tallies.size());
    std::ranges::transform(tallies, results.begin(), &Tally::result);
    return results;
}

/// A win rate, and the two ends of its interval.
constexpr std::size_t cellsOfWinRate = 3;

bool hasWinRate(const SweepPlan& plan) {
    return std::ranges::any_of(plan.measures, &Measure::isWinRate);
}

/// Puts the win rates in their places among what a run measured.
std::vector<double> withWinRates(const SweepPlan& plan, std::span<const double> ofRun,
                                 std::span<const Id> winners) {
    std::vector<double> cells;
    for (auto next = ofRun.begin(); const Measure& measure : plan.measures) {
        if (measure.isWinRate()) {
            const auto wins = std::ranges::count(winners, measure.channel.subject);
            const WinRate rate = winRateOf(static_cast<int>(wins), plan.bouts);
            cells.insert(cells.end(), {rate.share, rate.low, rate.high});
        } else {
            cells.push_back(*next++);
        }
    }
    return cells;
}

void checkWinRates(const Scene& scene, const SweepPlan& plan) {
    for (const Measure& measure : plan.measures) {
        if (measure.isWinRate() && findById(scene.tops, measure.channel.subject) == nullptr) {
            throw InputError(nameOf(scene, measure), "only a top has a win rate");
        }
    }
    if (hasWinRate(plan)) {
        requireMatch(scene);
        requireBouts(*scene.match, runCountOf(plan) * static_cast<std::size_t>(plan.bouts));
    }
}

} // namespace

std::size_t measuredCountOf(const SweepPlan& plan) {
    return plan.measures.size() +
           (cellsOfWinRate - 1) * std::ranges::count_if(plan.measures, &Measure::isWinRate);
}

std::size_t runCountOf(const SweepPlan& plan) {
    std::size_t runs = 1;
    for (const SweepAxis& axis : plan.axes) {
        if (axis.count < 1) {
            throw InputError(axis.path, "needs a count of 1 or more");
        }
        runs *= static_cast<std::size_t>(axis.count);
        if (runs > mostSweepRuns) {
            throw InputError("", fmt::format("a sweep has at most {} runs", mostSweepRuns));
        }
    }
    return runs;
}

Scene sceneOfRun(const Scene& scene, const SweepPlan& plan, std::size_t index) {
    return withNumbers(scene, numbersOfAxes(scene, plan), valuesOfRun(plan, index));
}

void checkSweep(const Scene& scene, const SweepPlan& plan) {
    if (!(plan.duration >= 0)) {
        throw InputError("duration", "cannot be negative");
    }
    if (plan.duration > mostRunSeconds) {
        throw InputError("duration", fmt::format("may be {} s at most", mostRunSeconds));
    }
    if (!Range{0, plan.duration}.contains(plan.from)) {
        throw InputError("from", "must lie between 0 and the duration");
    }
    if (plan.duration - plan.from > mostPeriodSeconds &&
        std::ranges::count(plan.measures, Statistic::Period, &Measure::statistic) > 0) {
        throw InputError("duration",
                         fmt::format("a period is measured over {} s at most", mostPeriodSeconds));
    }
    checkWinRates(scene, plan);
    const std::size_t runs = runCountOf(plan);
    const std::vector<SceneNumber> numbers = numbersOfAxes(scene, plan);
    // Check only a few runs: an out-of-range value shows at an end of its axis, and a fractional
    // step of a whole number shows at the second value.
    std::size_t stride = runs;
    for (const SweepAxis& axis : plan.axes) {
        stride /= static_cast<std::size_t>(axis.count);
        withNumbers(scene, numbers, valuesOfRun(plan, axis.count > 1 ? stride : 0));
    }
    withNumbers(scene, numbers, valuesOfRun(plan, 0));
    withNumbers(scene, numbers, valuesOfRun(plan, runs - 1));
}

void runSweep(const Scene& scene, const SweepPlan& plan, std::span<const std::size_t> indices,
              const JobOptions& options, const std::function<void(const SweepRow&)>& done) {
    checkSweep(scene, plan);
    const std::vector<SceneNumber> numbers = numbersOfAxes(scene, plan);
    SweepPlan ofRun = plan;
    std::erase_if(ofRun.measures, std::mem_fn(&Measure::isWinRate));
    // Each bout is a job of its own, so that a few rows keep every core busy. The run comes last.
    const std::size_t bouts = hasWinRate(plan) ? static_cast<std::size_t>(plan.bouts) : 0;
    const std::size_t jobsOfRow = bouts + 1;
    std::vector<std::vector<double>> measured(indices.size());
    std::vector<Id> winners(indices.size() * bouts, Id::World);
    const auto work = [&](std::size_t job, const std::stop_token& stop) {
        const std::size_t row = job / jobsOfRow;
        const std::size_t bout = job % jobsOfRow;
        const std::vector<double> values = valuesOfRun(plan, indices[row]);
        try {
            Scene varied = withNumbers(scene, numbers, values);
            if (bout < bouts) {
                winners[row * bouts + bout] =
                    winnerOf(*varied.match, playBout(varied, static_cast<int>(bout) + 1, stop))
                        .value_or(Id::World);
            } else if (!ofRun.measures.empty()) {
                measured[row] = measureRun(std::move(varied), ofRun, stop);
            }
        } catch (const InputError& error) {
            throw error.within(describeRun(plan, values));
        } catch (const DivergenceError& error) {
            throw DivergenceError(describeRun(plan, values) + ": " + error.what());
        }
    };
    runJobs(indices.size() * jobsOfRow, options, work, [&](std::size_t job) {
        if (const std::size_t row = job / jobsOfRow; job % jobsOfRow == bouts) {
            done({indices[row], valuesOfRun(plan, indices[row]),
                  withWinRates(plan, measured[row],
                               std::span(winners).subspan(row * bouts, bouts))});
        }
    });
}

} // namespace polhode
