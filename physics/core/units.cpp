#include "physics/core/units.h"

#include "physics/core/error.h"
#include "physics/core/math.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace polhode {
namespace {

/// Powers of kg, m, s and rad. Angle counts as a base, so that 50 Hz is never taken for 50 rad/s.
using Powers = std::array<int, 4>;

struct Measure {
    Powers powers{};
    int powerOfTen = 0;
    double factor = 1;
};

struct NamedMeasure {
    std::string_view symbol;
    Measure measure;
};

constexpr Powers ofMass{1, 0, 0, 0};
constexpr Powers ofLength{0, 1, 0, 0};
constexpr Powers ofTime{0, 0, 1, 0};
constexpr Powers ofAngle{0, 0, 0, 1};
constexpr Powers ofSpin{0, 0, -1, 1};
constexpr Powers ofForce{1, 1, -2, 0};
constexpr Powers ofEnergy{1, 2, -2, 0};
constexpr Powers ofPressure{1, -1, -2, 0};

// clang-format off
constexpr auto unitTable = std::to_array<NamedMeasure>({
    {"kg", {ofMass}}, {"g", {ofMass, -3}}, {"mg", {ofMass, -6}},
    {"lb", {ofMass, 0, 0.45359237}}, {"oz", {ofMass, 0, 0.45359237 / 16}},
    {"m", {ofLength}}, {"km", {ofLength, 3}}, {"cm", {ofLength, -2}}, {"mm", {ofLength, -3}},
    {"um", {ofLength, -6}}, {"\u00b5m", {ofLength, -6}}, {"\u03bcm", {ofLength, -6}},
    {"in", {ofLength, -4, 254}}, {"ft", {ofLength, -4, 3048}},
    {"s", {ofTime}}, {"ms", {ofTime, -3}}, {"us", {ofTime, -6}}, {"\u00b5s", {ofTime, -6}},
    {"\u03bcs", {ofTime, -6}}, {"ns", {ofTime, -9}}, {"min", {ofTime, 0, 60}}, {"h", {ofTime, 0, 3600}},
    {"Hz", {{0, 0, -1, 0}}}, {"mph", {{0, 1, -1, 0}, -5, 44704}},
    {"rad", {ofAngle}}, {"mrad", {ofAngle, -3}}, {"deg", {ofAngle, 0, pi / 180}},
    {"\u00b0", {ofAngle, 0, pi / 180}}, {"rev", {ofAngle, 0, 2 * pi}},
    {"rpm", {ofSpin, 0, pi / 30}}, {"RPM", {ofSpin, 0, pi / 30}}, {"rps", {ofSpin, 0, 2 * pi}},
    {"N", {ofForce}}, {"mN", {ofForce, -3}}, {"kN", {ofForce, 3}}, {"Nm", {ofEnergy}},
    {"J", {ofEnergy}}, {"mJ", {ofEnergy, -3}}, {"kJ", {ofEnergy, 3}},
    {"Pa", {ofPressure}}, {"kPa", {ofPressure, 3}}, {"MPa", {ofPressure, 6}},
    {"GPa", {ofPressure, 9}}, {"%", {{}, -2}}, {"1", {}},
});
// clang-format on

bool consume(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

/// The longest symbol that `text` starts with.
const Measure* consumeSymbol(std::string_view& text) {
    const auto fit = [&](const NamedMeasure& unit) {
        return text.starts_with(unit.symbol) ? unit.symbol.size() : 0;
    };
    const auto* best = std::ranges::max_element(unitTable, {}, fit);
    return consume(text, best->symbol) ? &best->measure : nullptr;
}

int consumeExponent(std::string_view& text) {
    for (const std::string_view caret : {"^-", "^", ""}) {
        for (int power = 1; power <= 3; ++power) {
            if (consume(text, fmt::format("{}{}", caret, power))) {
                return caret == "^-" ? -power : power;
            }
        }
    }
    if (consume(text, "\u00b2")) {
        return 2;
    }
    return consume(text, "\u00b3") ? 3 : 1;
}

/// Symbols with exponents, joined by spaces or dots. A slash divides by the symbol after it.
std::optional<Measure> measureOf(std::string_view text) {
    Measure whole;
    bool divide = consume(text, "/");
    while (const Measure* part = consumeSymbol(text)) {
        const int power = consumeExponent(text) * (divide ? -1 : 1);
        for (std::size_t i = 0; i < whole.powers.size(); ++i) {
            whole.powers[i] += power * part->powers[i];
        }
        whole.powerOfTen += power * part->powerOfTen;
        whole.factor *= std::pow(part->factor, power);
        if (text.empty()) {
            return whole;
        }
        divide = consume(text, "/") || consume(text, " / ");
        if (!divide && !consume(text, " ") && !consume(text, "*") && !consume(text, "\u00b7")) {
            break;
        }
    }
    return std::nullopt;
}

double shiftDecimalPoint(double value, int places) {
    if (places == 0 || !std::isfinite(value)) {
        return value;
    }
    const std::string digits = fmt::format("{}", value);
    const std::size_t e = digits.find('e');
    const int exponent = places + (e == std::string::npos ? 0 : std::stoi(digits.substr(e + 1)));
    const std::string shifted = fmt::format("{}e{}", digits.substr(0, e), exponent);
    double result = value * std::pow(10.0, places); // stays if the text is out of range
    std::from_chars(shifted.data(), shifted.data() + shifted.size(), result);
    return result;
}

} // namespace

double Unit::toSi(double value) const {
    return shiftDecimalPoint(value * factor, powerOfTen);
}

double Unit::fromSi(double value) const {
    return shiftDecimalPoint(value, -powerOfTen) / factor;
}

Unit siUnit(Dimension dimension) {
    return {std::string(siSymbol(dimension)), dimension};
}

Unit parseUnit(std::string_view symbol, Dimension dimension) {
    const std::string_view si = siSymbol(dimension);
    if (symbol == si) {
        return siUnit(dimension);
    }
    const std::optional<Measure> given = measureOf(symbol);
    if (!given) {
        throw InputError("", fmt::format("unknown unit \"{}\"", symbol));
    }
    if (given->powers != measureOf(si).value_or(Measure{}).powers) {
        throw InputError(
            "", si.empty()
                    ? fmt::format("this is a plain number, so it cannot be in \"{}\"", symbol)
                    : fmt::format("wrong kind of unit: \"{}\" does not convert to {}", symbol, si));
    }
    return {std::string(symbol), dimension, given->powerOfTen, given->factor};
}

bool isUnit(std::string_view symbol) {
    return measureOf(symbol).has_value();
}

} // namespace polhode
