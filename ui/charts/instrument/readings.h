#pragma once

#include "ui/charts/plot/curve.h"

#include <optional>

// The true samples behind a curve, from the recording or the measurement, and never from what is
// drawn. A stacked curve reads as its own channel, without those beneath it.
namespace polhode::ui {

class Run;

/// The live run, or the kept one that the curve is of.
const Recording& recordingBehind(const Run& run, const Curve& curve);

/// In SI units.
struct Reading {
    double time;
    double across; ///< the time again, unless the curve is against a channel
    double value;
};

/// The sample nearest to `time`, wherever that is. Absent if it has no value.
std::optional<Reading> nearestReading(const Run& run, const Curve& curve, double time);

/// The same, but absent too where the curve does not reach.
std::optional<Reading> readingAt(const Run& run, const Curve& curve, double time);

/// A part of a chart: the samples at these times whose abscissa, in SI units, is in `across`.
struct ChartRange {
    Interval times = Interval::everything();
    Interval across = Interval::everything();

    bool holds(double time, double abscissa) const {
        return times.contains(time) && across.contains(abscissa);
    }
};

/// Every sample in the range that has a value, in order of the abscissa.
Series samplesOf(const Run& run, const Curve& curve, const ChartRange& range);

} // namespace polhode::ui
