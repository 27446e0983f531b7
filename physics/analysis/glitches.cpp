#include "physics/analysis/glitches.h"

#include "physics/core/elementary.h"

#include <algorithm>

namespace polhode {
namespace {

using Indices = std::vector<std::size_t>;

/// The median of nine values is robust to four outliers.
constexpr std::size_t spikeWindow = 9;
/// The smallest spike, in multiples of the median difference between neighbours.
constexpr double leastSpike = 5;
/// Quantiles of |x| for a normal x of deviation 1.
constexpr double normalMedian = 0.6745;
constexpr double normalThird = 0.4307;
constexpr double normalTenth = 0.1257;
/// The scatter about a point is judged from this many others, spread over a twelfth of the data.
constexpr std::size_t scatterWindow = 33;
constexpr std::size_t scatterPlaces = 400;
/// This many values give a median to about 1%.
constexpr std::size_t mostMedianSamples = 20'000;
/// With fewer degrees of freedom than this, noise cannot be told from a glitch.
constexpr std::size_t leastSparePoints = 5;
/// Shares of the curve's range and size that are too small to be a glitch, even without noise.
constexpr double leastGlitchOfRange = 2e-3;
constexpr double leastGlitchOfSize = 1e-9;
/// A glitch jumps by at least this fraction of its height in one step; misfit grows gradually.
constexpr double leastLeap = 0.45;
/// At either end of the data, a longer stretch of points off the curve is taken as real.
constexpr std::ptrdiff_t longestGlitchAtEnd = 3;
/// The exception is a tachometer that misses pulses: it reads 1/2, 1/3 or 1/4 of the curve. This is
/// the tolerance on the ratio of the curve to the reading.
constexpr double missedPulseSlack = 0.15;
constexpr double mostPulsesAsOne = 4;
/// If the RMS residual exceeds this multiple of the noise, outliers may have distorted the fit. It
/// is then repeated without the points beyond `firstPassDeviations`.
constexpr double bentScatterInNoise = 2;
constexpr double firstPassDeviations = 3;
/// The set of outliers nearly always settles in two rounds.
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
double secondDifferenceQuantile(std::span<const double> values, double share) {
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

/// The centre and standard deviation of the inliers among some residuals.
struct ResidualBand {
    double middle = 0;
    double scatter = 0;
};

/// Centres the band on 0, which works even if most points are glitches. Uses the median instead if
/// that gives a much narrower band, as it does where the fit is biased.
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

/// The points whose residual exceeds `least`, and lies more than `deviations` standard deviations
/// from the local band.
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
    return secondDifferenceQuantile(values, 0.5) / normalMedian;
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
    // Outliers that distort the fit inflate the scatter, which hides them. So a first pass rejects
    // with a low threshold, and the second pass then readmits the good points.
    // The noise comes from a low quantile, since each glitch spoils three second differences.
    const double noise = secondDifferenceQuantile(values, 0.1) / normalTenth;
    for (int round = 0; round < mostGlitchRounds; ++round) {
        if (solver.rms() <= bentScatterInNoise * noise ||
            !refitWithout(leapsBeyond(values, solver.curve(), firstPassDeviations))) {
            break;
        }
    }
    // The largest of n standard normal values is near sqrt(2 ln n). The margin makes false
    // rejections rare, and grows when there are too few points to estimate the scatter well.
    const double deviations = (std::sqrt(2 * math::log(static_cast<double>(values.size()))) + 2) *
                              (1 + 10 / static_cast<double>(values.size() - parameters));
    for (int round = 0; round < mostGlitchRounds; ++round) {
        if (!refitWithout(leapsBeyond(values, solver.curve(), deviations))) {
            break;
        }
    }
}

} // namespace polhode
