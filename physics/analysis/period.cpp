#include "physics/analysis/period.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

namespace polhode {

namespace {

/// A record that varies by less than this, or by this share of its size, is rounding noise.
constexpr double leastSwing = 1e-9;

/// Swings are sought down to this share of the record's range, which lets a cycle and a half show
/// at a damping ratio of 0.4.
constexpr double smallestSwingShare = 1.0 / 256;

/// A cycle that differs from the median by more than this share has had a swing missed, as in the
/// quiet part of a beat.
constexpr double oddCycleShare = 0.25;

/// The times of rising passages, and of falling ones.
using Passages = std::array<std::vector<double>, 2>;

/// The highs and lows from which the record comes back by `swing`, and to which it came by as much.
std::vector<std::size_t> turningPoints(const std::vector<double>& y, double swing) {
    std::vector<std::size_t> turns;
    std::size_t low = 0;
    std::size_t high = 0;
    int heading = 0;
    for (std::size_t i = 1; i < y.size(); ++i) {
        low = y[i] < y[low] ? i : low;
        high = y[i] > y[high] ? i : high;
        const bool rises = heading <= 0 && y[i] > y[low] + swing;
        if (rises || (heading >= 0 && y[i] < y[high] - swing)) {
            if (heading != 0) {
                turns.push_back(rises ? low : high);
            }
            heading = rises ? 1 : -1;
            low = high = i;
        }
    }
    return turns;
}

/// Adds the first passage of `level` after the sample `from`, and gives the sample that follows it.
std::size_t addPassage(const Series& record, std::size_t from, double level, Passages& passages) {
    const bool rises = record.y[from] < level;
    std::size_t i = from + 1;
    while (i < record.size() && (record.y[i] < level) == rises) {
        ++i;
    }
    if (i < record.size()) {
        const double share = (level - record.y[i - 1]) / (record.y[i] - record.y[i - 1]);
        passages[rises ? 0 : 1].push_back(std::lerp(record.x[i - 1], record.x[i], share));
    }
    return i;
}

/// Where each swing passes its own middle. Like swings of a damped oscillation differ only in
/// scale, so these are a period apart, which the passages of one fixed level are not.
Passages middlesOfSwings(const Series& record, double swing) {
    const std::vector<std::size_t> turns = turningPoints(record.y, swing);
    Passages passages;
    for (std::size_t i = 1; i < turns.size(); ++i) {
        addPassage(record, turns[i - 1], (record.y[turns[i - 1]] + record.y[turns[i]]) / 2,
                   passages);
    }
    return passages;
}

/// The mean time between like passages, or NaN if there are no two.
double meanCycle(const Passages& passages) {
    std::vector<double> cycles;
    for (const std::vector<double>& times : passages) {
        for (std::size_t i = 1; i < times.size(); ++i) {
            cycles.push_back(times[i] - times[i - 1]);
        }
    }
    if (cycles.empty()) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    std::ranges::sort(cycles);
    const double median = cycles[(cycles.size() - 1) / 2];
    std::erase_if(cycles,
                  [&](double cycle) { return std::abs(cycle - median) > oddCycleShare * median; });
    return std::reduce(cycles.begin(), cycles.end()) / static_cast<double>(cycles.size());
}

} // namespace

double periodOf(const Series& record) {
    const auto [low, high] =
        record.empty() ? std::ranges::minmax_result<double>{} : std::ranges::minmax(record.y);
    if (high - low <= leastSwing * std::max({1.0, -low, high})) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    // The largest swings come first, so that a ripple is not taken for the period.
    for (int parts = 2; 1.0 / parts >= smallestSwingShare; parts *= 2) {
        if (const double period = meanCycle(middlesOfSwings(record, (high - low) / parts));
            !std::isnan(period)) {
            return period;
        }
    }
    // Under two periods hold too few whole swings.
    Passages passages;
    for (std::size_t i = 0; i < record.size();) {
        i = addPassage(record, i, (low + high) / 2, passages);
    }
    return meanCycle(passages);
}

} // namespace polhode
