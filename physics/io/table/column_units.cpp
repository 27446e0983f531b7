#include "physics/io/table/column_units.h"

#include "physics/core/error.h"
#include "physics/core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace polhode {
namespace {

struct UnitSpelling {
    std::string_view symbol;
    std::string_view others; ///< in lower case, each between bars
};

constexpr auto unitSpellings = std::to_array<UnitSpelling>({
    {"rpm", "|rpm|r.p.m.|u/min|upm|r/min|revs/min|tr/min|1/min|/min|min^-1|min-1|min\u207b\u00b9|"},
    {"rev/s", "|rps|u/s|r/s|revs/s|rev/sec|tr/s|turns/s|"},
    {"rad/s", "|rad/sec|rad_s|rad_per_s|rad s-1|rad s\u207b\u00b9|rad\u00b7s\u207b\u00b9|"},
    {"deg/s", "|deg/sec|deg_s|dps|"},
    {"Hz", "|hz|"},
    {"s", "|sec|secs|second|seconds|sek|sekunden|"},
    {"ms", "|msec|millis|millisecond|milliseconds|"},
    {"us", "|usec|micros|microseconds|"},
    {"min", "|mins|minute|minutes|minuten|"},
    {"h", "|hr|hour|hours|"},
    {"deg", "|degree|degrees|"},
});

/// Where two share a unit, the first is taken.
constexpr auto recordedDimensions = std::to_array<Dimension>(
    {Dimension::Time, Dimension::Length, Dimension::Mass, Dimension::Angle, Dimension::Speed,
     Dimension::Acceleration, Dimension::AngularSpeed, Dimension::Rate, Dimension::Force,
     Dimension::Energy, Dimension::Momentum, Dimension::AngularMomentum, Dimension::Inertia,
     Dimension::Pressure, Dimension::None});

std::string inLowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return lower;
}

std::string_view usualSymbol(std::string_view written) {
    const std::string key = fmt::format("|{}|", inLowerCase(written));
    const auto* found = std::ranges::find_if(unitSpellings, [&](const UnitSpelling& spelling) {
        return spelling.others.find(key) != std::string_view::npos;
    });
    return found == unitSpellings.end() ? written : found->symbol;
}

bool isUnitOf(std::string_view symbol, Dimension dimension) {
    try {
        return parseUnit(symbol, dimension).dimension == dimension;
    } catch (const InputError&) {
        return false;
    }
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
        return word.size() > 1 && word != "in" && !word.starts_with('/');
    }
    const std::string lower = inLowerCase(name);
    return lower == "t" || lower.find("time") != std::string::npos || lower.ends_with("zeit") ||
           lower.starts_with("elapsed") || (name.empty() && word.size() > 1);
}

Heading headingOf(const std::string& text, std::size_t nameEnd, std::string_view unit) {
    std::string_view name = std::string_view(text).substr(0, nameEnd);
    name = name.substr(0, name.find_last_not_of(" /_,") + 1);
    // CASSY Lab puts the name in quotes, before the symbol.
    if (const std::size_t close = name.find('"', 1);
        name.starts_with('"') && close != std::string_view::npos) {
        name = name.substr(1, close - 1);
    }
    return {text, name.empty() ? text : std::string(name), std::string(trimmed(unit))};
}

} // namespace

std::string_view withoutBrackets(std::string_view text) {
    return lastBracket(text) == 0 ? trimmed(text.substr(1, text.size() - 2)) : text;
}

Heading readHeading(const std::string& text) {
    constexpr std::size_t none = std::string_view::npos;
    constexpr std::size_t longestWithUnit = 200;
    const std::string_view all = text;
    if (all.size() > longestWithUnit) {
        return {text, text, {}};
    }
    const std::size_t lastOpen = lastBracket(all);
    // A known unit need not come last, as in "Spin (rpm) Run 1".
    for (std::size_t end = all.size(); end > 0; --end) {
        const std::size_t open = lastBracket(all.substr(0, end));
        const std::string_view inside =
            open == none ? "" : withoutBrackets(all.substr(open, end - open));
        if (inside != "1" && recordedUnit(inside)) {
            return headingOf(text, open, inside);
        }
    }
    if (lastOpen != none) {
        return headingOf(text, lastOpen, withoutBrackets(all.substr(lastOpen)));
    }
    if (const std::size_t slash = all.find(" / "); slash != none) {
        return headingOf(text, slash, all.substr(slash + 3));
    }
    if (const std::size_t in = all.rfind(" in "); in != none && recordedUnit(all.substr(in + 4))) {
        return headingOf(text, in, all.substr(in + 4));
    }
    if (isPlainlyUnit(all, {})) {
        return {text, text, text};
    }
    for (std::size_t at = all.find_first_of(" _/"); at != none;
         at = all.find_first_of(" _/", at + 1)) {
        const std::string_view rest = trimmed(all.substr(at + 1));
        if (all[at] == '/' ? recordedUnit(rest).has_value()
                           : isPlainlyUnit(rest, all.substr(0, at))) {
            return headingOf(text, at, rest);
        }
    }
    return headingOf(text, none, {});
}

std::optional<Unit> recordedUnit(std::string_view written) {
    const std::string_view symbol = usualSymbol(written);
    if (!isUnit(symbol)) {
        return std::nullopt;
    }
    for (const Dimension dimension : recordedDimensions) {
        if (isUnitOf(symbol, dimension)) {
            return parseUnit(symbol, dimension);
        }
    }
    return std::nullopt;
}

Unit recordedUnit(std::string_view written, Dimension dimension) {
    const std::string_view symbol = usualSymbol(written);
    if (dimension == Dimension::AngularSpeed && symbol == "Hz") {
        return parseUnit("rev/s", dimension);
    }
    if (dimension == Dimension::AngularSpeed && isUnitOf(symbol, Dimension::Rate)) {
        throw InputError("", fmt::format("a spin in \"{}\" may count radians or turns", written));
    }
    return parseUnit(symbol, dimension);
}

} // namespace polhode
