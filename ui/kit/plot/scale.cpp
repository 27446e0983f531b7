#include "ui/kit/plot/scale.h"

#include <QString>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

/// A spread under this share of the value is numerical drift, not physics.
constexpr double relativeNoise = 1e-5;
/// In SI units: a body at rest jitters by less, as contacts are solved to 1e-8 m/s.
constexpr double absoluteNoise = 1e-6;
/// In steps: a curve may overshoot its axis by this much, under a pixel, without widening it.
constexpr double axisSlack = 5e-3;

/// In steps: where an axis ends to hold `value`. A little past a tick does not cost a whole step.
double endPast(double value) {
    const double tick = std::floor(value);
    for (const double share : {0.0, 0.1, 0.25, 0.5}) {
        if (value <= tick + share + axisSlack) {
            return tick + share;
        }
    }
    return tick + 1;
}

} // namespace

std::vector<double> ticksOf(const Scale& scale) {
    constexpr double rounding = 1e-6; // in steps
    std::vector<double> ticks;
    for (auto tick = std::llround(std::ceil(scale.low / scale.step - rounding));
         static_cast<double>(tick) <= scale.high / scale.step + rounding; ++tick) {
        ticks.push_back(static_cast<double>(tick) * scale.step);
    }
    return ticks;
}

double roundStep(double least) {
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    for (const double multiple : {1.0, 2.0, 5.0}) {
        if (multiple * decade >= least) {
            return multiple * decade;
        }
    }
    return 10 * decade;
}

Scale valueScale(double low, double high, int steps) {
    const double size = std::max(std::abs(low), std::abs(high));
    if (size <= absoluteNoise) {
        return {-1, 1, 1};
    }
    if (high - low <= std::max(relativeNoise * size, absoluteNoise)) {
        low -= size / 10;
        high += size / 10;
    }
    const double step = roundStep((high - low) / (steps + axisSlack));
    double first = -endPast(-low / step);
    double last = endPast(high / step);
    if (std::floor(last) - std::ceil(first) < 1) { // it takes two ticks to read a scale
        first = std::floor(first);
        last = std::ceil(last);
    }
    return {first * step, last * step, step};
}

Scale timeScale(double time) {
    constexpr double shortest = 1;
    constexpr double mostSteps = 6;
    constexpr double fewestSteps = 4;
    const double span = std::max(time, shortest);
    const double step = roundStep(span / mostSteps);
    return {0, std::max(std::ceil(span / step), fewestSteps) * step, step};
}

double tidied(double value) {
    return QString::number(value, 'g', 2).toDouble();
}

} // namespace polhode::ui
