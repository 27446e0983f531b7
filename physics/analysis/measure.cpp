#include "physics/analysis/measure.h"

#include "physics/analysis/period.h"
#include "physics/core/error.h"
#include "physics/core/quantity.h"
#include "physics/run/channels.h"
#include "physics/scene/frame/quantity_table.h"
#include "physics/scene/things.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace polhode {

namespace {

constexpr std::array<std::string_view, 8> statisticKeys{
    "final", "min", "max", "mean", "time-below", "period", "amplitude", "win-rate"};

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

} // namespace

std::string_view keyOf(Statistic statistic) {
    return statisticKeys.at(static_cast<std::size_t>(statistic));
}

Statistic statisticNamed(std::string_view key) {
    const auto* found = std::ranges::find(statisticKeys, key);
    if (found == statisticKeys.end()) {
        throw InputError(
            "",
            "STAT must be final, min, max, mean, period, amplitude, time-below=VALUE or win-rate");
    }
    return static_cast<Statistic>(found - statisticKeys.begin());
}

std::string nameOf(const Scene& scene, const Measure& measure) {
    if (measure.isWinRate()) {
        return fmt::format("{}:{}", keyOf(measure.statistic),
                           nameOf(scene, measure.channel.subject));
    }
    const std::string threshold =
        measure.statistic == Statistic::TimeBelow ? "=" + formatNumber(measure.threshold) : "";
    return fmt::format("{}{}:{}", keyOf(measure.statistic), threshold,
                       channelName(scene, measure.channel));
}

Dimension dimensionOf(const Scene& scene, const Measure& measure) {
    const Dimension own = dimensionOfChannel(scene, measure.channel);
    if (measure.isWinRate()) {
        return Dimension::None;
    }
    const bool isTime =
        measure.statistic == Statistic::TimeBelow || measure.statistic == Statistic::Period;
    return isTime ? Dimension::Time : own;
}

Tally::Tally(const Scene& scene, const Measure& measure)
    : measure_(measure),
      mirrors_(isMotion(dimensionOfChannel(scene, measure.channel)) && measure.threshold >= 0) {}

void Tally::add(double time, double value) {
    // If a channel loses its value, the run has neither a final value nor a mean.
    if (measure_.statistic == Statistic::Final ||
        (measure_.statistic == Statistic::Mean && std::isnan(value))) {
        result_ = value;
    }
    if (std::isnan(value) || (!std::isnan(last_) && time == time_)) {
        return;
    }
    const bool isFirst = std::isnan(last_);
    start_ = isFirst ? time : start_;
    least_ = std::fmin(least_, value);
    most_ = std::fmax(most_, value);
    if (measure_.statistic == Statistic::Mean) {
        result_ = isFirst ? value
                          : std::lerp(result_, (last_ + value) / 2,
                                      1 - (time_ - start_) / (time - start_));
    } else if (measure_.statistic == Statistic::TimeBelow) {
        watchThreshold(time, value, isFirst);
    } else if (measure_.statistic == Statistic::Period) {
        record_.add(time, value);
    }
    last_ = value;
    time_ = time;
}

double Tally::result() const {
    switch (measure_.statistic) {

    case Statistic::Min:
        return least_;
    case Statistic::Max:
        return most_;
    case Statistic::Amplitude:
        return (most_ - least_) / 2;
    case Statistic::Period:
        return periodOf(record_);
    default:
        return result_;
    }
}

bool Tally::isSettled() const {
    return measure_.statistic == Statistic::TimeBelow && !std::isnan(result_);
}

bool Tally::needsEverySample() const {
    return measure_.statistic != Statistic::Final && !isSettled();
}

void Tally::watchThreshold(double time, double value, bool isFirst) {
    if (isFirst && mirrors_ && value < 0) {
        sign_ = -1;
    }
    if (!isSettled() && sign_ * value < measure_.threshold) {
        const double share = (sign_ * last_ - measure_.threshold) / (sign_ * (last_ - value));
        result_ = isFirst ? time : std::lerp(time_, time, share);
    }
}

} // namespace polhode
