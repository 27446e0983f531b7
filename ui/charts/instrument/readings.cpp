#include "ui/charts/instrument/readings.h"

#include "physics/run/channels.h"
#include "ui/document/run.h"

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

std::optional<Reading> readingOf(const Frame& sample, const Curve& curve) {
    const Reading reading{sample.time,
                          curve.against ? curve.read(sample, *curve.against) : sample.time,
                          curve.read(sample, curve.channel)};
    return std::isfinite(reading.across) && std::isfinite(reading.value) ? std::optional(reading)
                                                                         : std::nullopt;
}

} // namespace

const Recording& recordingBehind(const Run& run, const Curve& curve) {
    static const Recording removed;
    if (curve.kind != CurveKind::Kept) {
        return run.recording();
    }
    const auto kept = std::ranges::find(run.kept(), curve.keptRun, &KeptRun::number);
    return kept != run.kept().end() ? kept->recording : removed;
}

std::optional<Reading> nearestReading(const Run& run, const Curve& curve, double time) {
    if (!curve.measurement) {
        const Frame* sample = recordingBehind(run, curve).nearest(time);
        return sample != nullptr ? readingOf(*sample, curve) : std::nullopt;
    }
    const Series& data = curve.measurement->data;
    if (data.empty()) {
        return std::nullopt;
    }
    auto index = static_cast<std::size_t>(std::ranges::lower_bound(data.x, time) - data.x.begin());
    if (index == data.size() || (index > 0 && time - data.x[index - 1] < data.x[index] - time)) {
        --index;
    }
    return Reading{data.x[index], data.x[index], data.y[index]};
}

std::optional<Reading> readingAt(const Run& run, const Curve& curve, double time) {
    const auto& samples = recordingBehind(run, curve).samples();
    const bool reaches = curve.measurement
                             ? curve.envelope.times().contains(time)
                             : !samples.empty() && Interval{0, samples.back().time}.contains(time);
    return reaches ? nearestReading(run, curve, time) : std::nullopt;
}

Series samplesOf(const Run& run, const Curve& curve, const ChartRange& range) {
    if (curve.measurement) {
        return within(curve.measurement->data, range.times.low, range.times.high);
    }
    Series samples;
    for (const Frame& sample : recordingBehind(run, curve).samples()) {
        if (const auto reading = readingOf(sample, curve);
            reading && range.holds(reading->time, reading->across)) {
            samples.add(reading->across, reading->value);
        }
    }
    return within(samples, -infinity, infinity);
}

} // namespace polhode::ui
