#include "physics/io/table/column_units.h"

#include "physics/core/error.h"
#include "physics/core/text.h"
#include "physics/io/table/dialects.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace polhode {
namespace {

constexpr std::string_view nameEnders = " /_,:-";

/// If a unit fits two of these dimensions, the first is taken.
constexpr auto recordedDimensions = std::to_array<Dimension>(
    {Dimension::Time, Dimension::Length, Dimension::Mass, Dimension::Angle, Dimension::Speed,
     Dimension::Acceleration, Dimension::AngularSpeed, Dimension::Rate, Dimension::Force,
     Dimension::Energy, Dimension::Momentum, Dimension::AngularMomentum, Dimension::Inertia,
     Dimension::Pressure, Dimension::None});

std::string usualSymbol(std::string_view written) {
    const std::string lower = inLowerCase(written);
    for (const auto& [symbol, others] : dialects::unitSpellings) {
        if (dialects::isAmong(written, others)) {
            return std::string(symbol);
        }
    }
    // Some loggers write everything in capitals.
    const bool capitals =
        std::ranges::none_of(written, [](char c) { return c >= 'a' && c <= 'z'; });
    return capitals && !isUnit(written) && isUnit(lower) ? lower : std::string(written);
}

bool isUnitOf(std::string_view symbol, Dimension dimension) {
    const std::optional<UnitSize> size = sizeOfUnit(symbol);
    return size && size->powers == powersOf(dimension);
}

/// Where the bracket that ends `text` opens, or npos.
std::size_t lastBracket(std::string_view text) {
    int depth = 0;
    for (std::size_t at = text.size(); at-- > 0;) {
        depth += text[at] == ')' || text[at] == ']' ? 1 : 0;
        if (depth == 0) {
            break;
        }
        if ((text[at] == '(' || text[at] == '[') && --depth == 0) {
            return at;
        }
    }
    return std::string_view::npos;
}

/// With nothing to mark it as a unit, "h" may be a height and "min" a minimum.
bool isPlainlyUnit(std::string_view word, std::string_view name) {
    const std::optional<Unit> unit = recordedUnit(word);
    if (!unit || unit->dimension == Dimension::None) {
        return false;
    }
    if (unit->dimension != Dimension::Time) {
        // "Rotation" and "Turns" are names as often as units.
        return word.size() > 1 && !dialects::isAmong(word, "|rotation|turn|") &&
               inLowerCase(word) != "in" && !word.starts_with('/');
    }
    const std::string lower = inLowerCase(name.substr(0, name.find_last_not_of(nameEnders) + 1));
    return lower == "t" || lower.find("time") != std::string::npos || lower.ends_with("zeit") ||
           lower.starts_with("elapsed") || (name.empty() && word.size() > 1);
}

/// "Speed rot/min" is not in minutes, though "Run time/min" is.
bool isUnknownRate(std::string_view above, std::string_view below) {
    const std::optional<Unit> unit = recordedUnit(below);
    return unit && unit->dimension == Dimension::Time && above.size() > 2 &&
           !isPlainlyUnit(below, above);
}

/// Where a unit stands in a heading.
struct UnitPlace {
    std::size_t nameEnd = std::string_view::npos;
    std::string_view unit;
};

/// East Asian keyboards type wide brackets.
std::string withPlainBrackets(std::string text) {
    constexpr auto forms =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"\uff08", "("},
                                                                      {"\uff09", ")"},
                                                                      {"\uff3b", "["},
                                                                      {"\uff3d", "]"},
                                                                      {"{", "("},
                                                                      {"}", ")"}});
    for (const auto& [other, plain] : forms) {
        replaceAll(text, other, plain);
    }
    return text;
}

/// A known unit need not come last, as in "Spin (rpm) Run 1".
std::optional<UnitPlace> unitInBrackets(std::string_view text) {
    std::optional<UnitPlace> unknown;
    for (std::size_t end = text.size(); end > 0; --end) {
        const std::size_t open = lastBracket(text.substr(0, end));
        if (open == std::string_view::npos) {
            continue;
        }
        const UnitPlace place{open, withoutBrackets(text.substr(open, end - open))};
        if (place.unit != "1" && recordedUnit(place.unit)) {
            return place;
        }
        if (end == text.size() && place.unit != "1" && place.unit != "-") {
            unknown = place;
        }
    }
    return unknown;
}

UnitPlace unitAfterName(std::string_view text) {
    constexpr std::size_t none = std::string_view::npos;
    if (const std::size_t slash = text.find(" / "); slash != none) {
        return {slash, text.substr(slash + 3)};
    }
    if (const auto in = text.rfind(" in "); in != none && recordedUnit(text.substr(in + 4))) {
        return {in, text.substr(in + 4)};
    }
    const std::string lower = inLowerCase(text);
    const bool namesRpm = lower.find("rpm") != none;
    if (namesRpm && (lower.find("krpm") != none || lower.find("1000") != none)) {
        return {none, text}; // scaled, and "x1000" may mean multiplied or divided
    }
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char before = at == 0 ? ' ' : text[at - 1];
        const bool hump = before >= 'a' && before <= 'z' && text[at] >= 'A' && text[at] <= 'Z';
        const std::string_view rest = text.substr(at);
        if (const std::size_t word = text.find_last_of(" _", at) + 1;
            before == '/' && word > 0 && isUnknownRate(text.substr(word, at - word), rest)) {
            return {word, text.substr(word)};
        }
        if (before == '/' ? recordedUnit(rest).has_value()
                          : (hump || nameEnders.find(before) != none) &&
                                isPlainlyUnit(rest, text.substr(0, at))) {
            return {at, rest};
        }
    }
    return {none, namesRpm ? "rpm" : ""};
}

} // namespace

std::vector<std::string> wordsOf(std::string_view text) {
    std::vector<std::string> words;
    char last = ' ';
    const auto isLetter = [](char c) {
        return isAsciiLetter(c) || static_cast<unsigned char>(c) > 127;
    };
    for (const char c : inLowerCase(text)) {
        if ((isLetter(c) && !isLetter(last)) || (isAsciiDigit(c) && !isAsciiDigit(last))) {
            words.emplace_back();
        }
        if (isLetter(c) || isAsciiDigit(c)) {
            words.back() += c;
        }
        last = c;
    }
    return words;
}

std::string_view withoutBrackets(std::string_view text) {
    return lastBracket(text) == 0 ? trimmed(text.substr(1, text.size() - 2)) : text;
}

Heading readHeading(const std::string& text) {
    constexpr std::size_t longestWithUnit = 200;
    if (text.size() > longestWithUnit) {
        return {text, text, {}};
    }
    const std::string plain = withPlainBrackets(text);
    const std::optional<UnitPlace> bracketed = unitInBrackets(plain);
    const UnitPlace place = bracketed ? *bracketed : unitAfterName(plain);
    if (place.unit.empty()) {
        return {text, text, {}};
    }
    std::string_view name = std::string_view(plain).substr(0, place.nameEnd);
    name = name.substr(0, name.find_last_not_of(nameEnders) + 1);
    // CASSY Lab puts the name in quotes, before the symbol.
    if (const std::size_t close = name.find('"', 1);
        name.starts_with('"') && close != std::string_view::npos) {
        name = name.substr(1, close - 1);
    }
    return {text, name.empty() ? text : std::string(name), std::string(trimmed(place.unit))};
}

std::optional<Unit> recordedUnit(std::string_view written) {
    const std::string symbol = usualSymbol(written);
    if (!isUnit(symbol)) {
        return std::nullopt;
    }
    for (const Dimension dimension : recordedDimensions) {
        if (isUnitOf(symbol, dimension)) {
            return parseUnit(symbol, dimension);
        }
    }
    // A calculated column has a unit such as "s^2". A lone "C" or "T" more often means something
    // else.
    const Dimension own = dimensionOfUnit(symbol);
    return symbol.find_first_of("^/") != std::string::npos && siSymbol(own) == symbol
               ? std::optional(siUnit(own))
               : std::nullopt;
}

Unit recordedUnit(std::string_view written, Dimension dimension) {
    const std::string symbol = usualSymbol(written);
    if (dimension == Dimension::AngularSpeed && dialects::isAmong(symbol, "|hz|hertz|")) {
        return parseUnit("rev/s", dimension);
    }
    if (dimension == Dimension::AngularSpeed && isUnitOf(symbol, Dimension::Rate)) {
        throw InputError("", fmt::format("a spin in \"{}\" may count radians or turns", written));
    }
    return parseUnit(symbol, dimension);
}

} // namespace polhode
