#include "physics/analysis/sweep.h"

#include "physics/analysis/scene_number.h"
#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/core/quantity.h"
#include "physics/run/channels.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/things.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace polhode {
namespace {

constexpr double noMeasure = std::numeric_limits<double>::quiet_NaN();

/// Interior values are rounded to 15 digits, so that 0 to 1 in tenths gives exactly 0.3.
double valueOnAxis(const SweepAxis& axis, int step) {
    const int last = axis.count - 1;
    if (step == 0 || step == last) {
        return step == 0 ? axis.from : axis.to;
    }
    double value = (axis.from * (last - step) + axis.to * step) / last;
    const std::string rounded = fmt::format("{:.15g}", value);
    std::from_chars(rounded.data(), rounded.data() + rounded.size(), value);
    return value;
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

Dimension dimensionOfChannel(const Scene& scene, const Channel& channel) {
    const Quantity* quantity = quantityOf(scene, channel);
    if (quantity == nullptr) {
        throw InputError("", "a measure's channel is no longer in the scene");
    }
    return quantity->dimension;
}

/// Whether the sign only tells which way something moves.
bool isMotion(Dimension dimension) {
    return dimension == Dimension::Speed || dimension == Dimension::AngularSpeed ||
           dimension == Dimension::Momentum || dimension == Dimension::AngularMomentum;
}

/// One measure, from samples that come in order of time.
class Tally {
public:
    Tally(const Measure& measure, Dimension dimension)
        : measure_(&measure), mirrors_(isMotion(dimension) && measure.threshold >= 0) {}

    void add(const Frame& frame, double time) {
        const double value = readChannel(frame, measure_->channel);
        const bool isFirst = time == 0;
        switch (measure_->statistic) {
        case Statistic::Final:
            result_ = value;
            break;
        case Statistic::Min:
            result_ = std::fmin(result_, value);
            break;
        case Statistic::Max:
            result_ = std::fmax(result_, value);
            break;
        case Statistic::Mean:
            result_ = isFirst ? value : std::lerp(result_, (last_ + value) / 2, 1 - time_ / time);
            break;
        case Statistic::TimeBelow:
            watchThreshold(value, time, isFirst);
            break;
        }
        last_ = value;
        time_ = time;
    }

    double result() const { return result_; }

    bool isSettled() const {
        return measure_->statistic == Statistic::TimeBelow && !std::isnan(result_);
    }
    bool needsEverySample() const {
        return measure_->statistic != Statistic::Final && !isSettled();
    }

private:
    void watchThreshold(double value, double time, bool isFirst) {
        if (isFirst && mirrors_ && value < 0) {
            sign_ = -1;
        }
        if (!isSettled() && sign_ * value < measure_->threshold) {
            const double share = (sign_ * last_ - measure_->threshold) / (sign_ * (last_ - value));
            result_ = isFirst ? 0 : std::lerp(time_, time, share);
        }
    }

    const Measure* measure_;
    bool mirrors_;
    double sign_ = 1;
    double result_ = noMeasure;
    double last_ = 0;
    double time_ = 0;
};

/// Samples every tick, and the very end.
std::vector<double> measureRun(Scene scene, const SweepPlan& plan, const std::stop_token& stop) {
    std::vector<Tally> tallies;
    tallies.reserve(plan.measures.size());
    for (const Measure& measure : plan.measures) {
        tallies.emplace_back(measure, dimensionOfChannel(scene, measure.channel));
    }
    Simulation simulation(std::move(scene));
    simulation.omitForces();
    const auto timeOf = [&](std::int64_t tick) {
        return std::min(plan.duration, static_cast<double>(tick) / Simulation::ticksPerSecond);
    };
    for (std::int64_t tick = 0; !stop.stop_requested(); ++tick) {
        // A force is a mean since the sample before, so a final value needs that one too.
        if (timeOf(tick + 1) < plan.duration &&
            std::ranges::none_of(tallies, &Tally::needsEverySample)) {
            if (simulation.tick() < tick) {
                simulation.step();
            }
            continue;
        }
        const Frame frame = simulation.sample(timeOf(tick));
        for (Tally& tally : tallies) {
            tally.add(frame, timeOf(tick));
        }
        if (timeOf(tick) == plan.duration || std::ranges::all_of(tallies, &Tally::isSettled)) {
            break;
        }
    }
    std::vector<double> results(tallies.size());
    std::ranges::transform(tallies, results.begin(), &Tally::result);
    return results;
}

} // namespace

Statistic statisticNamed(std::string_view key) {
    for (const Statistic statistic : {Statistic::Final, Statistic::Min, Statistic::Max,
                                      Statistic::Mean, Statistic::TimeBelow}) {
        if (key == keyOf(statistic)) {
            return statistic;
        }
    }
    throw InputError("", "STAT must be final, min, max, mean or time-below=VALUE");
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

std::string_view keyOf(Statistic statistic) {
    constexpr std::array<std::string_view, 5> keys{"final", "min", "max", "mean", "time-below"};
    return keys.at(static_cast<std::size_t>(statistic));
}

std::string nameOf(const Scene& scene, const Measure& measure) {
    const std::string threshold =
        measure.statistic == Statistic::TimeBelow ? "=" + formatNumber(measure.threshold) : "";
    return fmt::format("{}{}:{}", keyOf(measure.statistic), threshold,
                       channelName(scene, measure.channel));
}

Dimension dimensionOf(const Scene& scene, const Measure& measure) {
    return measure.statistic == Statistic::TimeBelow ? Dimension::Time
                                                     : dimensionOfChannel(scene, measure.channel);
}

void checkSweep(const Scene& scene, const SweepPlan& plan) {
    if (!(plan.duration >= 0)) {
        throw InputError("duration", "cannot be negative");
    }
    if (plan.duration > mostRunSeconds) {
        throw InputError("duration", fmt::format("may be {} s at most", mostRunSeconds));
    }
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
    std::vector<SweepRow> rows(indices.size());
    const auto work = [&](std::size_t job, const std::stop_token& stop) {
        SweepRow& row = rows[job];
        row.index = indices[job];
        row.values = valuesOfRun(plan, row.index);
        try {
            row.measures = measureRun(withNumbers(scene, numbers, row.values), plan, stop);
        } catch (const InputError& error) {
            throw error.within(describeRun(plan, row.values));
        } catch (const DivergenceError& error) {
            throw DivergenceError(describeRun(plan, row.values) + ": " + error.what());
        }
    };
    runJobs(rows.size(), options, work, [&](std::size_t job) { done(rows[job]); });
}

} // namespace polhode
