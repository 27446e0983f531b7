#include "physics/core/units.h"

#include "physics/core/error.h"
#include "physics/core/math.h"
#include "physics/core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace polhode {
namespace {

struct NamedUnit {
    std::string_view symbol;
    UnitSize size;
};

constexpr BasePowers ofMass{1, 0, 0, 0};
constexpr BasePowers ofLength{0, 1, 0, 0};
constexpr BasePowers ofTime{0, 0, 1, 0};
constexpr BasePowers ofAngle{0, 0, 0, 1};
constexpr BasePowers ofSpeed{0, 1, -1, 0};
constexpr BasePowers ofSpin{0, 0, -1, 1};
constexpr BasePowers ofForce{1, 1, -2, 0};
constexpr BasePowers ofEnergy{1, 2, -2, 0};
constexpr BasePowers ofPressure{1, -1, -2, 0};
constexpr BasePowers ofPower{1, 2, -3, 0};
constexpr BasePowers ofCharge{0, 0, 0, 0, 1};
constexpr BasePowers ofVoltage{1, 2, -2, 0, -1};
constexpr BasePowers ofFluxDensity{1, 0, -1, 0, -1};

// clang-format off
constexpr auto unitTable = std::to_array<NamedUnit>({
    {"kg", {ofMass}}, {"g", {ofMass, -3}}, {"mg", {ofMass, -6}}, {"tonne", {ofMass, 3}},
    {"lb", {ofMass, 0, 0.45359237}}, {"oz", {ofMass, 0, 0.45359237 / 16}},
    {"m", {ofLength}}, {"km", {ofLength, 3}}, {"cm", {ofLength, -2}}, {"mm", {ofLength, -3}},
    {"um", {ofLength, -6}}, {"\u00b5m", {ofLength, -6}}, {"\u03bcm", {ofLength, -6}},
    {"in", {ofLength, -4, 254}}, {"\"", {ofLength, -4, 254}}, {"ft", {ofLength, -4, 3048}},
    {"s", {ofTime}}, {"ms", {ofTime, -3}}, {"us", {ofTime, -6}}, {"\u00b5s", {ofTime, -6}},
    {"\u03bcs", {ofTime, -6}}, {"ns", {ofTime, -9}}, {"min", {ofTime, 0, 60}}, {"h", {ofTime, 0, 3600}},
    {"d", {ofTime, 0, 86400}},
    {"Hz", {{0, 0, -1, 0}}}, {"mph", {ofSpeed, -5, 44704}}, {"kph", {ofSpeed, 0, 1 / 3.6}},
    {"rad", {ofAngle}}, {"mrad", {ofAngle, -3}}, {"deg", {ofAngle, 0, pi / 180}},
    {"\u00b0", {ofAngle, 0, pi / 180}}, {"rev", {ofAngle, 0, 2 * pi}},
    {"rpm", {ofSpin, 0, pi / 30}}, {"rps", {ofSpin, 0, 2 * pi}},
    {"N", {ofForce}}, {"mN", {ofForce, -3}}, {"kN", {ofForce, 3}}, {"Nm", {ofEnergy}},
    {"J", {ofEnergy}}, {"mJ", {ofEnergy, -3}}, {"kJ", {ofEnergy, 3}},
    {"Pa", {ofPressure}}, {"kPa", {ofPressure, 3}}, {"MPa", {ofPressure, 6}},
    {"GPa", {ofPressure, 9}}, {"mPa", {ofPressure, -3}}, {"%", {{}, -2}},
    {"W", {ofPower}}, {"mW", {ofPower, -3}}, {"kW", {ofPower, 3}},
    {"C", {ofCharge}}, {"mC", {ofCharge, -3}}, {"uC", {ofCharge, -6}}, {"\u00b5C", {ofCharge, -6}},
    {"\u03bcC", {ofCharge, -6}}, {"nC", {ofCharge, -9}},
    {"V", {ofVoltage}}, {"kV", {ofVoltage, 3}}, {"T", {ofFluxDensity}}, {"mT", {ofFluxDensity, -3}},
});

/// A symbol, and the words for it. Those are read in either case, and with a plural's s.
constexpr auto unitWords = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"kg", " kg kilo kilogram kilogramme "}, {"g", " gram gramme gm "}, {"mg", " milligram "},
    {"tonne", " tonne "}, {"lb", " lb pound "}, {"oz", " oz ounce "},
    {"m", " metre meter "}, {"km", " km kilometre kilometer "}, {"cm", " cm centimetre centimeter "},
    {"mm", " millimetre millimeter "}, {"um", " micrometre micrometer micron "},
    {"in", " inch inches "}, {"ft", " ft foot feet "},
    {"s", " sec second "}, {"ms", " msec millisecond "}, {"us", " usec microsecond "},
    {"ns", " nsec nanosecond "}, {"min", " min minute "}, {"h", " hr hour "}, {"d", " day "},
    {"Hz", " hz hertz "}, {"mph", " mph "}, {"kph", " kph kmh "},
    {"rad", " rad radian "}, {"deg", " deg degree "}, {"rev", " rev revolution turn rotation "},
    {"rpm", " rpm "}, {"rps", " rps "},
    {"N", " newton "}, {"J", " joule "}, {"Pa", " pascal "}, {"%", " percent "},
    {"W", " watt "}, {"C", " coulomb "}, {"V", " volt "}, {"T", " tesla "},
});
// clang-format on

bool consume(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

bool consumeAny(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(prefixes,
                               [&](std::string_view each) { return consume(text, each); });
}

const UnitSize* consumeWord(std::string_view& text) {
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, isAsciiLetter));
    const std::string one = ' ' + inLowerCase(word) + ' ';
    const std::string singular = one.ends_with("s ") ? one.substr(0, one.size() - 2) + ' ' : one;
    for (const auto& [symbol, words] : unitWords) {
        if (words.find(one) != std::string_view::npos ||
            words.find(singular) != std::string_view::npos) {
            text.remove_prefix(word.size());
            return &std::ranges::find(unitTable, symbol, &NamedUnit::symbol)->size;
        }
    }
    return nullptr;
}

/// A word, or else the longest symbol that `text` starts with.
const UnitSize* consumeSymbol(std::string_view& text) {
    if (const UnitSize* size = consumeWord(text)) {
        return size;
    }
    const auto fit = [&](const NamedUnit& unit) {
        return text.starts_with(unit.symbol) ? unit.symbol.size() : 0;
    };
    const auto* best = std::ranges::max_element(unitTable, {}, fit);
    return consume(text, best->symbol) ? &best->size : nullptr;
}

int consumeExponent(std::string_view& text) {
    // One digit is enough for any unit.
    if (const std::size_t at = text.starts_with("^-") ? 2 : 1;
        text.starts_with('^') && text.size() > at && isAsciiDigit(text[at])) {
        const int power = text[at] - '0';
        text.remove_prefix(at + 1);
        return at == 2 ? -power : power;
    }
    constexpr auto exponents =
        std::to_array<std::pair<std::string_view, int>>({{"\u207b\u00b9", -1},
                                                         {"\u207b\u00b2", -2},
                                                         {"\u207b\u00b3", -3},
                                                         {"2", 2},
                                                         {"\u00b2", 2},
                                                         {" squared", 2},
                                                         {"3", 3},
                                                         {"\u00b3", 3},
                                                         {" cubed", 3}});
    for (const auto& [written, power] : exponents) {
        if (consume(text, written)) {
            return power;
        }
    }
    return 1;
}

/// Reads symbols with exponents, joined by spaces or dots. A slash divides by the symbol after it.
/// Calls `found(size, rest)` after each.
template <class Found>
void readUnit(std::string_view text, Found found) {
    UnitSize whole;
    bool divide = consumeAny(text, {"/", "1/", "per "});
    while (const UnitSize* part = consumeSymbol(text)) {
        const int power = consumeExponent(text) * (divide ? -1 : 1);
        for (std::size_t i = 0; i < whole.powers.size(); ++i) {
            whole.powers[i] += power * part->powers[i];
        }
        whole.powerOfTen += power * part->powerOfTen;
        whole.factor *= math::pow(part->factor, power);
        found(whole, text);
        divide = consumeAny(text, {"/", " / ", " per ", " Per ", " PER "});
        if (!divide && !consumeAny(text, {" ", "*", "\u00b7"})) {
            break;
        }
    }
}

double shiftDecimalPoint(double value, int places) {
    if (places == 0 || !std::isfinite(value)) {
        return value;
    }
    const std::string digits = fmt::format("{}", value);
    const std::size_t e = digits.find('e');
    const int exponent = places + (e == std::string::npos ? 0 : std::stoi(digits.substr(e + 1)));
    const std::string shifted = fmt::format("{}e{}", digits.substr(0, e), exponent);
    double result = value * math::pow(10.0, places); // stays if the text is out of range
    std::from_chars(shifted.data(), shifted.data() + shifted.size(), result);
    return result;
}

} // namespace

double UnitSize::toSi(double value) const {
    return shiftDecimalPoint(value * factor, powerOfTen);
}

double Unit::fromSi(double value) const {
    return shiftDecimalPoint(value, -powerOfTen) / factor;
}

Unit siUnit(Dimension dimension) {
    return {std::string(siSymbol(dimension)), dimension};
}

std::optional<UnitSize> sizeOfUnit(std::string_view symbol) {
    std::optional<UnitSize> whole = symbol == "1" ? std::optional(UnitSize{}) : std::nullopt;
    readUnit(symbol, [&](const UnitSize& size, std::string_view rest) {
        whole = rest.empty() ? std::optional(size) : std::nullopt;
    });
    return whole;
}

Unit parseUnit(std::string_view symbol, Dimension dimension) {
    const std::string_view si = siSymbol(dimension);
    if (symbol == si) {
        return siUnit(dimension);
    }
    const std::optional<UnitSize> given = sizeOfUnit(symbol);
    if (!given) {
        throw InputError("", fmt::format("unknown unit \"{}\"", symbol));
    }
    if (given->powers != powersOf(dimension)) {
        throw InputError(
            "", si.empty()
                    ? fmt::format("this is a plain number, so it cannot be in \"{}\"", symbol)
                    : fmt::format("wrong kind of unit: \"{}\" does not convert to {}", symbol, si));
    }
    return {std::string(symbol), dimension, given->powerOfTen, given->factor};
}

bool isUnit(std::string_view symbol) {
    return sizeOfUnit(symbol).has_value();
}

std::string_view leadingUnit(std::string_view text) {
    std::size_t length = 0;
    readUnit(text, [&](const UnitSize&, std::string_view rest) {
        const char next = rest.empty() ? ' ' : rest.front();
        if (!isAsciiLetter(next) && !isAsciiDigit(next) && next != '(' && next != '_') {
            length = text.size() - rest.size();
        }
    });
    return text.substr(0, length);
}

} // namespace polhode
