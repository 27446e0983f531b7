#include "ui/kit/plot/axis.h"

#include "ui/kit/plot/scale.h"

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

constexpr double tickRounding = 1e-6; // in steps

void addTick(Axis& axis, double at, const QString& number, const QString& unit) {
    axis.ticks.append(std::clamp(at, axis.range.low, axis.range.high));
    axis.labels.append((number + ' ' + unit).trimmed());
}

/// "0.001", "1000" or "10⁻⁶".
QString decadeText(int exponent) {
    if (exponent >= -3 && exponent <= 4) {
        return QString::number(std::pow(10.0, exponent));
    }
    QString text("10");
    for (const QChar digit : QString::number(exponent)) {
        text += digit == '-' ? QChar(u'⁻') : QStringView(u"⁰¹²³⁴⁵⁶⁷⁸⁹")[digit.digitValue()];
    }
    return text;
}

} // namespace

Axis linearAxis(const Scale& scale, const QString& unit) {
    constexpr double longestPlainNumber = 1e7;
    const double size = std::max(-scale.low, scale.high);
    const auto stepDecade = static_cast<int>(std::floor(std::log10(scale.step)));
    const bool plain = size < longestPlainNumber || stepDecade < 4;
    const int digits =
        plain ? std::max(0, -stepDecade) : static_cast<int>(std::log10(size)) - stepDecade + 1;
    Axis axis{{scale.low, scale.high}};
    for (const double value : ticksOf(scale)) {
        addTick(axis, value, QString::number(value, plain ? 'f' : 'g', digits), unit);
    }
    return axis;
}

Axis linearAxisOver(const Interval& range, int steps, const QString& unit) {
    return linearAxis({range.low, range.high, roundStep(range.width() / steps)}, unit);
}

Interval decadesHolding(const Interval& exponents) {
    constexpr double mostDecades = 12;
    if (exponents.empty()) {
        return {-1, 1};
    }
    const double high = std::ceil(exponents.high - tickRounding);
    return {std::clamp(std::floor(exponents.low + tickRounding), high - mostDecades, high - 1),
            high};
}

Axis logarithmicAxisOver(const Interval& exponents, int steps, const QString& unit) {
    if (exponents.width() < 1 + tickRounding) {
        // Within a decade, round numbers mark it better than powers do.
        Axis axis = linearAxisOver({std::pow(10.0, exponents.low), std::pow(10.0, exponents.high)},
                                   steps + 1, unit);
        axis.range = exponents;
        for (double& tick : axis.ticks) {
            tick = std::clamp(std::log10(tick), exponents.low, exponents.high);
        }
        return axis;
    }
    Axis axis{exponents};
    const auto stride = static_cast<int>(std::ceil(exponents.width() / steps));
    const auto top = static_cast<int>(std::floor(exponents.high));
    const auto count = static_cast<int>((top - exponents.low) / stride);
    for (int exponent = top - count * stride; exponent <= top; exponent += stride) {
        addTick(axis, exponent, decadeText(exponent), unit);
    }
    return axis;
}

} // namespace polhode::ui
