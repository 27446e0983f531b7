#include "ui/video_analysis/spin/spin_reading.h"

#include "ui/video_analysis/spin/footage.h"

namespace polhode::vision {
namespace {

/// The spin is the slope of a parabola through the angles of this long a time (s).
constexpr double smoothingSeconds = 0.5;
constexpr int leastSmoothingFrames = 5;
/// The time is halved while the angles scatter from the parabola by more than this many times
/// their scatter over a turn or so, and by more than `allowedScatter` (rad), as at a hit.
constexpr double suddenScatter = 3;
constexpr double allowedScatter = 0.1;
/// A change of spin below this share of the aliases' spacing may be noise.
constexpr double steadyShare = 0.004;
/// Smoothing, or a last rock, may carry a spin past rest by these shares of its start and of the
/// spacing.
constexpr double overshootOfStart = 0.1;
constexpr double overshootOfSpacing = 0.03;

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

double ticksPerSecondOf(std::span<const double> times) {
    return times.size() > 1 ? ticksOf(times).back() / (times.back() - times.front()) : 1;
}

/// The reading that a video would give without its copies.
struct Original {
    Exposures exposures;
    SpinReading reading;

    Original(const SpinReading& whole, const std::vector<double>& times)
        : exposures(whole.repeats.exposures(partOf(times, whole.range()))),
          reading{0, {}, whole.symmetry, whole.basis} {
        for (const int frame : exposures.frames) {
            reading.frames.push_back(whole.frames[frame]);
        }
    }
};

std::vector<double> smoothedSpins(const SpinReading& reading, std::span<const double> seconds) {
    const std::vector<double> ticks = ticksOf(seconds);
    std::vector<double> angles(ticks.size());
    std::ranges::transform(reading.frames, angles.begin(), &SpinFrame::angle);
    constexpr double mostHalfWindow = 500;
    const int widest = std::max(
        leastSmoothingFrames,
        1 + 2 * static_cast<int>(std::min(smoothingSeconds * ticksPerSecondOf(seconds) / 2 + 0.5,
                                          mostHalfWindow)));
    std::vector<double> spins(ticks.size(), unknown);
    for (const FrameRange& stretch : stretchesRead(reading)) {
        for (int k = stretch.first; k <= stretch.last && stretch.count() > 1; ++k) {
            const auto fitOver = [&](std::span<const double> values, int count) {
                const FrameRange window = windowAbout(k, count, stretch);
                return fitMotion(partOf(ticks, window),
                                 values.subspan(window.first, window.count()), ticks[k]);
            };
            const double noise = fitOver(angles, 2 * leastSmoothingFrames - 1).scatter;
            int count = widest;
            LocalMotion motion = fitOver(angles, count);
            while (count / 2 >= leastSmoothingFrames &&
                   motion.scatter > std::max(allowedScatter, suddenScatter * noise)) {
                count = count / 2 | 1;
                motion = fitOver(angles, count);
            }
            spins[k] = motion.rate / fitOver(seconds, widest).rate;
        }
    }
    return spins;
}

} // namespace

std::string reasonFor(SpinGap gap) {
    switch (gap) {
    case SpinGap::None:
        break;
    case SpinGap::Hidden:
        return "the disc is not seen";
    case SpinGap::NoPattern:
        return "no mark is seen to make a turn, so the face is unmarked, blurred or still";
    case SpinGap::Blurred:
        return "the marks are blurred";
    case SpinGap::Precession:
        return "only the lean of the top is seen to turn, and no mark on it";
    case SpinGap::AliasUnknown:
        return "a long gap parts them from the rest, so their alias is not known";
    case SpinGap::Repeats:
        return "the video repeats frames unevenly, so the times at which they were filmed are not "
               "known";
    }
    return {};
}

std::vector<FrameRange> stretchesRead(const SpinReading& reading) {
    return stretchesWhere(reading.range().count(),
                          [&](int k) { return reading.frames[k].gap == SpinGap::None; });
}

std::vector<double> spinOf(const SpinReading& reading, const std::vector<double>& times) {
    const std::span<const double> seconds = partOf(times, reading.range());
    if (!reading.repeats) {
        return smoothedSpins(reading, seconds);
    }
    const auto [exposures, exposed] = Original(reading, times);
    return exposures.resampled(smoothedSpins(exposed, exposures.times), seconds);
}

std::vector<double> anglesOf(const SpinReading& reading, const std::vector<double>& times) {
    const auto [exposures, exposed] = Original(reading, times);
    std::vector<double> angles(exposed.frames.size());
    std::ranges::transform(exposed.frames, angles.begin(), [](const SpinFrame& frame) {
        return frame.gap == SpinGap::None ? frame.angle : unknown;
    });
    return reading.repeats ? exposures.resampled(angles, partOf(times, reading.range())) : angles;
}

SpinReading withCopies(const SpinReading& exposed, SpinReading whole, const Exposures& exposures) {
    whole.symmetry = exposed.symmetry;
    whole.basis = exposed.basis;
    for (int k = 0; k < whole.range().count(); ++k) {
        whole.frames[k] = exposed.frames[exposures.shownIn(k)];
    }
    return whole;
}

double aliasSpacing(const SpinReading& reading, const std::vector<double>& times) {
    return 2 * pi / reading.symmetry *
           ticksPerSecondOf(reading.repeats.exposures(partOf(times, reading.range())).times);
}

SpinReading aliasOf(SpinReading reading, const std::vector<double>& times, int count) {
    auto [exposures, exposed] = Original(reading, times);
    const std::vector<double> ticks = ticksOf(exposures.times);
    const auto first =
        std::ranges::find(exposed.frames, SpinGap::None, &SpinFrame::gap) - exposed.frames.begin();
    for (std::size_t k = first; k < ticks.size(); ++k) {
        exposed.frames[k].angle += count * 2 * pi / reading.symmetry * (ticks[k] - ticks[first]);
    }
    return withCopies(exposed, std::move(reading), exposures);
}

SpinReading aliasNear(const SpinReading& reading, const std::vector<double>& times, double spin) {
    const SpinEnds ends = endsOf(spinOf(reading, times));
    if (std::isnan(ends.start)) {
        return reading;
    }
    const double spacing = aliasSpacing(reading, times);
    const auto countFor = [&](double start) {
        constexpr double mostAliases = 1e6;
        return std::clamp(std::round((start - ends.start) / spacing), -mostAliases, mostAliases);
    };
    const auto coasts = [&](double start) {
        return (ends + countFor(start) * spacing).isCoasting(spacing);
    };
    const auto missOf = [&](double start) {
        return std::abs(ends.start + countFor(start) * spacing - start);
    };
    // A guess may be a fifth out, so a nearer fit counts only beyond that.
    const bool opposite = !coasts(spin) && coasts(-spin) &&
                          missOf(-spin) < std::max(missOf(spin), std::abs(spin) / 5);
    SpinReading chosen =
        aliasOf(reading, times, static_cast<int>(countFor(opposite ? -spin : spin)));
    chosen.basis = AliasBasis::Given;
    return chosen;
}

std::vector<SpinGapSpan> gapsOf(const SpinReading& reading) {
    std::vector<SpinGapSpan> gaps;
    int frame = reading.firstFrame;
    for (const SpinFrame& each : reading.frames) {
        if (!gaps.empty() && gaps.back().gap == each.gap && gaps.back().frames.last == frame - 1) {
            gaps.back().frames.last = frame;
        } else if (each.gap != SpinGap::None) {
            gaps.push_back({{frame, frame}, each.gap});
        }
        ++frame;
    }
    return gaps;
}

bool SpinEnds::isCoasting(double spacing) const {
    const double noise = steadyShare * spacing;
    return std::abs(end) <= std::abs(start) + noise &&
           (start * end >= 0 ||
            std::abs(end) <=
                noise + std::min(overshootOfStart * std::abs(start), overshootOfSpacing * spacing));
}

SpinEnds endsOf(std::span<const double> spins) {
    SpinEnds ends{unknown, unknown};
    for (const double spin : spins) {
        ends.start = std::isnan(ends.start) ? spin : ends.start;
        ends.end = std::isnan(spin) ? ends.end : spin;
    }
    return ends;
}

} // namespace polhode::vision
