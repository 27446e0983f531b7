#include "physics/analysis/glitches.h"

#include <algorithm>

namespace polhode {
namespace {

using Indices = std::vector<std::size_t>;

/// A median of nine outvotes four bad values.
constexpr std::size_t spikeWindow = 9;
/// In typical differences between neighbours.
constexpr double leastSpike = 5;
/// Quantiles of |x| for a normal x of deviation 1.
constexpr double normalMedian = 0.6745;
constexpr double normalThird = 0.4307;
constexpr double normalTenth = 0.1257;
/// The scatter about a point is judged from this many others, spread over a twelfth of the data.
constexpr std::size_t scatterWindow = 33;
constexpr std::size_t scatterPlaces = 400;
/// So many values fix a median to a percent.
constexpr std::size_t mostMedianSamples = 20'000;
/// With fewer spare points than this, nothing tells noise from a glitch.
constexpr std::size_t leastSparePoints = 5;
/// Shares of the curve's range and size that are too small to be a glitch, even without noise.
constexpr double leastGlitchOfRange = 2e-3;
constexpr double leastGlitchOfSize = 1e-9;
/// A glitch makes this share of its height in one step. Misfit builds up.
constexpr double leastLeap = 0.45;
/// A longer stretch that never comes back to the curve is something that really happened.
constexpr std::ptrdiff_t longestGlitchAtEnd = 3;
/// That is, unless it reads a half, a third or a quarter of the curve, to within this.
constexpr double missedPulseSlack = 0.15;
constexpr double mostPulsesAsOne = 4;
/// A curve with more scatter than this may have been bent, and is refitted without what lies so
/// many deviations off.
constexpr double bentScatterInNoise = 2;
constexpr double hastyDeviations = 3;
/// The set nearly always settles in two.
constexpr int mostGlitchRounds = 6;

double quantileOf(std::vector<double>& values, double share) {
    if (values.empty()) {
        return 0;
    }
    const auto place =
        values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, place);
    return *place;
}

/// The first of `width` indices about `centre`, moved to lie below `count`.
std::size_t windowStart(std::size_t centre, std::size_t width, std::size_t count) {
    return std::min(centre - std::min(centre, width / 2), count - std::min(count, width));
}

/// A quantile of the sizes of the second differences, which are scaled to scatter as the noise
/// does.
double bendAt(std::span<const double> values, double share) {
    std::vector<double> bends;
    for (std::size_t i = 2; i < values.size(); i += 1 + values.size() / mostMedianSamples) {
        bends.push_back(std::abs(values[i] - 2 * values[i - 1] + values[i - 2]));
    }
    return quantileOf(bends, share) / std::sqrt(6.0);
}

/// The deviation of the residuals. Points at rest, which a sensor reads as exactly 0, have none.
double overallScatter(std::span<const double> values, std::span<const double> curve) {
    std::vector<double> sizes;
    for (std::size_t i = 0; i < values.size(); i += 1 + values.size() / mostMedianSamples) {
        if (values[i] != 0 || curve[i] != 0) {
            sizes.push_back(std::abs(values[i] - curve[i]));
        }
    }
    return quantileOf(sizes, 0.5) / normalMedian;
}

/// Where the sound residuals of a stretch lie.
struct ResidualBand {
    double middle = 0;
    double scatter = 0;
};

/// About 0, which holds even where glitches are the majority; or about their median if that is much
/// narrower, as it is where the curve is off.
ResidualBand bandOf(std::vector<double> residuals) {
    const auto about = [&](double middle) {
        std::vector<double> sizes(residuals.size());
        std::ranges::transform(residuals, sizes.begin(),
                               [&](double r) { return std::abs(r - middle); });
        return ResidualBand{middle, quantileOf(sizes, 1.0 / 3) / normalThird};
    };
    const ResidualBand onCurve = about(0);
    const ResidualBand offCurve = about(quantileOf(residuals, 0.5));
    return offCurve.scatter < onCurve.scatter / 2 ? offCurve : onCurve;
}

/// Points beyond `least`, and so many deviations out of the band of the residuals about them.
Indices suspectsAmong(std::span<const double> residuals, double least, double deviations) {
    const std::size_t stride = 1 + residuals.size() / scatterPlaces;
    const std::size_t places = residuals.size() / stride;
    Indices suspects;
    std::size_t known = residuals.size();
    ResidualBand band;
    for (std::size_t i = 0; i < residuals.size(); ++i) {
        if (std::abs(residuals[i]) <= least) {
            continue;
        }
        if (const std::size_t first = windowStart(i / stride, scatterWindow, places);
            first != known) {
            std::vector<double> near;
            for (std::size_t k = first; k < std::min(first + scatterWindow, places); ++k) {
                near.push_back(residuals[k * stride]);
            }
            band = bandOf(std::move(near));
            known = first;
        }
        if (std::abs(residuals[i] - band.middle) > deviations * band.scatter) {
            suspects.push_back(i);
        }
    }
    return suspects;
}

bool isLeap(std::span<const double> residuals, std::size_t first, std::size_t last) {
    const std::size_t end = residuals.size() - 1;
    double height = 0;
    double leap = first > 0 ? std::abs(residuals[first] - residuals[first - 1]) : 0;
    for (std::size_t i = first; i <= last; ++i) {
        height = std::max(height, std::abs(residuals[i]));
        leap = std::max(leap, std::abs(residuals[std::min(i + 1, end)] - residuals[i]));
    }
    return leap >= leastLeap * height;
}

bool isMissedPulse(double value, double expected) {
    const double pulses = expected / value;
    return std::abs(pulses - std::clamp(std::round(pulses), 2.0, mostPulsesAsOne)) <
           missedPulseSlack;
}

/// The values that leap off the curve by more than so many deviations.
Indices leapsBeyond(std::span<const double> values, std::span<const double> curve,
                    double deviations) {
    const auto [low, high] = std::ranges::minmax(curve);
    const double least =
        std::max({deviations * overallScatter(values, curve), leastGlitchOfRange * (high - low),
                  leastGlitchOfSize * std::abs(high)});
    std::vector<double> residuals(values.size());
    std::ranges::transform(values, curve, residuals.begin(), std::minus());

    const Indices suspects = suspectsAmong(residuals, least, deviations);
    Indices glitches;
    for (auto first = suspects.begin(); first != suspects.end();) {
        auto end = first + 1;
        while (end != suspects.end() && *end == end[-1] + 1) {
            ++end;
        }
        const bool staysOff =
            (*first == 0 || end[-1] + 1 == values.size()) && end - first > longestGlitchAtEnd &&
            !std::all_of(first, end,
                         [&](std::size_t i) { return isMissedPulse(values[i], curve[i]); });
        if (!staysOff && isLeap(residuals, *first, end[-1])) {
            glitches.insert(glitches.end(), first, end);
        }
        first = end;
    }
    return glitches;
}

} // namespace

Indices findSpikes(std::span<const double> values) {
    const std::size_t count = values.size();
    if (count < spikeWindow) {
        return {};
    }
    std::vector<double> scratch;
    for (std::size_t i = 1; i < count; i += 1 + count / mostMedianSamples) {
        scratch.push_back(std::abs(values[i] - values[i - 1]));
    }
    const double least = leastSpike * quantileOf(scratch, 0.5);
    Indices spikes;
    for (std::size_t i = 0; i < count; ++i) {
        const auto window = values.subspan(windowStart(i, spikeWindow, count), spikeWindow);
        const auto isFar = [&](double other) { return std::abs(values[i] - other) > least; };
        if (std::ranges::count_if(window, isFar) <= std::ssize(window) / 2) {
            continue;
        }
        scratch.assign(window.begin(), window.end());
        const double height = std::abs(values[i] - quantileOf(scratch, 0.5));
        scratch.clear();
        for (std::size_t k = 1; k < spikeWindow; ++k) {
            scratch.push_back(std::abs(window[k] - window[k - 1]));
        }
        if (height > std::max(least, 2 * leastSpike * quantileOf(scratch, 1.0 / 3))) {
            spikes.push_back(i);
        }
    }
    return spikes;
}

double noiseOf(std::span<const double> values) {
    return bendAt(values, 0.5) / normalMedian;
}

void settleGlitches(LeastSquares& solver, std::span<const double> values,
                    const std::function<void()>& converge) {
    const auto refitWithout = [&](Indices glitches) {
        if (glitches == solver.ignored()) {
            return false;
        }
        solver.ignore(std::move(glitches));
        converge();
        return true;
    };
    const std::size_t parameters = solver.point().size();
    if (values.size() < parameters + leastSparePoints) {
        refitWithout({});
        return;
    }
    // Glitches that have bent the curve hide in the scatter that they cause. A hastier judgement
    // frees the curve, and the strict one then takes back what was sound.
    const double noise = bendAt(values, 0.1) / normalTenth; // a glitch spoils three bends
    for (int round = 0; round < mostGlitchRounds; ++round) {
        if (solver.rms() <= bentScatterInNoise * noise ||
            !refitWithout(leapsBeyond(values, solver.curve(), hastyDeviations))) {
            break;
        }
    }
    // The largest of n normal values is near sqrt(2 ln n). The margin makes it a rare thing to
    // pass, and grows where few points leave the scatter itself in doubt.
    const double deviations = (std::sqrt(2 * std::log(static_cast<double>(values.size()))) + 2) *
                              (1 + 10 / static_cast<double>(values.size() - parameters));
    for (int round = 0; round < mostGlitchRounds; ++round) {
        if (!refitWithout(leapsBeyond(values, solver.curve(), deviations))) {
            break;
        }
    }
}

} // namespace polhode
