#pragma once

#include "physics/core/series.h"
#include "physics/scene/scene.h"

#include <limits>
#include <string>
#include <string_view>

namespace polhode {

enum class Statistic { Final, Min, Max, Mean, TimeBelow, Period, Amplitude, WinRate };

/// "time-below"
std::string_view keyOf(Statistic statistic);
/// Throws `InputError`.
Statistic statisticNamed(std::string_view key);

/// A statistic of one channel over every tick of a run. For `TimeBelow` with a threshold of 0 or
/// more, a speed or spin that starts negative is negated, so the result is the time at which it has
/// slowed to the threshold in either direction.
struct Measure {
    Statistic statistic = Statistic::Final;
    Channel channel;
    double threshold = 0; ///< for `TimeBelow`: the first time that the channel is below this

    bool operator==(const Measure&) const = default;

    /// A win rate is of many bouts, and not of a run. Only its channel's subject counts.
    static Measure winRateOf(Id top) { return {Statistic::WinRate, {top, "spin"}}; }
    bool isWinRate() const { return statistic == Statistic::WinRate; }
};

/// As `--measure` takes it: "time-below=30:top.spin", or "win-rate:top".
std::string nameOf(const Scene& scene, const Measure& measure);
/// Throws `InputError` if the scene lacks the channel.
Dimension dimensionOf(const Scene& scene, const Measure& measure);

/// One measure, from samples that come in order of time. Those with no value are passed over, as a
/// light gate's are before anything has reached it.
class Tally {
public:
    Tally(const Scene& scene, const Measure& measure);

    void add(double time, double value);

    /// NaN if there has been nothing to measure.
    double result() const;

    bool isSettled() const;
    bool needsEverySample() const;

private:
    static constexpr double noResult = std::numeric_limits<double>::quiet_NaN();

    void watchThreshold(double time, double value, bool isFirst);

    Measure measure_;
    bool mirrors_;
    double sign_ = 1;
    double result_ = noResult;
    double least_ = noResult;
    double most_ = noResult;
    double last_ = noResult;
    double start_ = 0;
    double time_ = 0;
    Series record_; ///< only for a period
};

} // namespace polhode
