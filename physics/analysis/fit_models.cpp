#include "physics/analysis/fit_models.h"

#include "physics/analysis/periodogram.h"
#include "physics/analysis/spin_decay.h"
#include "physics/core/elementary.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace polhode {
namespace {

using Coefficients = LeastSquares::Point;
using Times = std::span<const double>;

/// Rates to start from, in units of one over the record's length.
constexpr std::array startingRates{-3.0, -0.3, 0.3, 3.0, 10.0, 30.0, 100.0, 1000.0};
/// Aliases and side lobes may stand higher than the true peak.
constexpr std::size_t triedPeaks = 4;

template <class Function>
LeastSquares::Curve tabulate(Times times, const Function& function) {
    LeastSquares::Curve curve(times.size());
    std::ranges::transform(times, curve.begin(), function);
    return curve;
}

LeastSquares::Curve spinCurve(const Coefficients& p, Times times) {
    return tabulate(times, SpinDecay(p[0], p[1], p[2], p[3]));
}

LeastSquares::Curve exponentialCurve(const Coefficients& p, Times times) {
    return tabulate(times, [&](double s) { return p[0] * math::exp(-p[1] * s) + p[2]; });
}

LeastSquares::Curve polynomialCurve(const Coefficients& p, Times times) {
    return tabulate(times, [&](double s) {
        return std::accumulate(p.begin(), p.end(), 0.0,
                               [s](double sum, double next) { return sum * s + next; });
    });
}

LeastSquares::Curve sineCurve(const Coefficients& p, Times times) {
    return tabulate(times, [&](double s) {
        return p[0] * math::exp(-p[1] * s) * math::cos(p[2] * s + p[3]) + p[4];
    });
}

double meanOf(std::span<const double> values) {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

/// The largest size, or 1 if all are 0.
double sizeOfValues(const Series& data) {
    const auto [low, high] = std::ranges::minmax(data.y);
    return low == 0 && high == 0 ? 1 : std::max(-low, high);
}

/// Starts from each loss alone and from all three together, sized to match the data's fall to half.
std::vector<FitStart> spinStarts(const Series& /*data*/, const Series& sample) {
    const double sign = meanOf(sample.y) < 0 ? -1 : 1;
    const double w0 = sizeOfValues(sample);
    std::size_t knee = sample.size() - 1;
    while (knee > 1 && sample.x[knee - 1] > 0 && sign * sample.y[knee - 1] < w0 / 2) {
        --knee;
    }
    const double time = sample.x[knee];
    const double drop = std::clamp(1 - sign * sample.y[knee] / w0, 0.0, 0.9);
    const Vec3 scales = Vec3(w0, 1, 1 / w0) / time;
    const Vec3 alone = scales.cwiseProduct(Vec3(drop, -math::log1p(-drop), drop / (1 - drop)));
    std::vector<FitStart> starts;
    for (const Vec3& mix : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1), Vec3(0.3, 0.3, 0.4)}) {
        const Vec3 losses = mix.cwiseProduct(alone);
        starts.push_back({{sign * w0, losses.x(), losses.y(), losses.z()},
                          {{w0, sign < 0 ? -infinity : 0, sign < 0 ? 0 : infinity},
                           {scales.x(), 0},
                           {scales.y(), 0},
                           {scales.z(), 0}}});
    }
    return starts;
}

/// The multiple of `shape` that best follows some values, each less its mean.
struct Projection {
    double factor = 0;
    double explained = 0; ///< the fall in the sum of squares
};

Projection projectOn(const LeastSquares::Curve& shape, const std::vector<double>& values) {
    const double mean = meanOf(shape);
    double along = 0;
    double length = 0;
    for (std::size_t i = 0; i < shape.size(); ++i) {
        along += (shape[i] - mean) * (values[i] - values.back());
        length += square(shape[i] - mean);
    }
    return length > 0 ? Projection{along / length, square(along) / length} : Projection{};
}

std::vector<FitStart> exponentialStarts(const Series& /*data*/, const Series& sample) {
    const double size = sizeOfValues(sample);
    std::vector<FitStart> starts;
    for (const double folds : startingRates) {
        const double rate = folds / sample.x.back();
        const LeastSquares::Curve shape = exponentialCurve({1, rate, 0}, sample.x);
        const double amplitude = projectOn(shape, sample.y).factor;
        starts.push_back({{amplitude, rate, meanOf(sample.y) - amplitude * meanOf(shape)},
                          {{size}, {std::abs(rate)}, {size}}});
    }
    return starts;
}

template <int Degree>
std::vector<FitStart> polynomialStarts(const Series& /*data*/, const Series& sample) {
    FitStart start{Coefficients(Degree + 1), {}};
    for (int power = Degree; power >= 0; --power) {
        start.variables.push_back({sizeOfValues(sample) / math::pow(sample.x.back(), power)});
    }
    return {start};
}

/// With the rate that explains most at this frequency.
FitStart sineStartAt(double omega, const Series& sample) {
    const double size = sizeOfValues(sample);
    FitStart best;
    double most = -1;
    for (const double folds : startingRates) {
        const double rate = folds / sample.x.back();
        const Projection cosine = projectOn(sineCurve({1, rate, omega, 0, 0}, sample.x), sample.y);
        const Projection sine =
            projectOn(sineCurve({1, rate, omega, pi / 2, 0}, sample.x), sample.y);
        if (const double explained = cosine.explained + sine.explained; !(explained <= most)) {
            most = explained;
            const double pace = std::max(rate, 1 / sample.x.back());
            best = {{math::hypot(cosine.factor, sine.factor), rate, omega,
                     math::atan2(sine.factor, cosine.factor), meanOf(sample.y)},
                    {{size}, {pace}, {pace, 0}, {1}, {size}}};
        }
    }
    return best;
}

std::vector<FitStart> sineStarts(const Series& data, const Series& sample) {
    std::vector<double> frequencies = strongestFrequencies(data, triedPeaks);
    frequencies.push_back(pi / data.x.back()); // less than a period makes no peak of its own
    std::vector<FitStart> starts;
    starts.reserve(frequencies.size());
    for (const double omega : frequencies) {
        starts.push_back(sineStartAt(omega, sample));
    }
    return starts;
}

FitParameter inPowers(const char* name, int ofValue, int ofTime) {
    return {.name = name, .valuePower = ofValue, .timePower = ofTime};
}

} // namespace

const FitForm& formOf(FitModel model) {
    static const std::array<FitForm, 5> forms{{
        {"spin-decay",
         {inPowers("w0", 1, 0), inPowers("a", 1, -1), inPowers("b", 0, -1), inPowers("c", -1, -1)},
         false,
         spinCurve,
         spinStarts},
        {"exponential",
         {inPowers("amplitude", 1, 0), inPowers("rate", 0, -1), inPowers("offset", 1, 0)},
         false,
         exponentialCurve,
         exponentialStarts},
        {"line",
         {inPowers("slope", 1, -1), inPowers("intercept", 1, 0)},
         true,
         polynomialCurve,
         polynomialStarts<1>},
        {"parabola",
         {inPowers("a", 1, -2), inPowers("b", 1, -1), inPowers("c", 1, 0)},
         true,
         polynomialCurve,
         polynomialStarts<2>},
        {"damped-sine",
         {inPowers("amplitude", 1, 0), inPowers("rate", 0, -1), inPowers("omega", 0, -1),
          inPowers("phase", 0, 0), inPowers("offset", 1, 0)},
         false,
         sineCurve,
         sineStarts},
    }};
    return forms.at(static_cast<std::size_t>(model));
}

} // namespace polhode
