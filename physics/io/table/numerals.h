#pragma once

#include <optional>
#include <string_view>

namespace polhode {

enum class DecimalMark : char { Point = '.', Comma = ',' };

/// Empty, or what programs write for a missing value, such as NaN.
bool isMissingValue(std::string_view cell);

/// Whether it begins as a number does, whatever follows.
bool startsAsNumeral(std::string_view cell);

/// Whether it is a number under some convention: "1.5", "1,5e3" or "1.234,5".
bool isNumeral(std::string_view cell);

/// What the numerals of a column tell of their decimal mark.
struct MarkEvidence {
    bool point = false; ///< one has a point that cannot stand between thousands, as in 0.25
    bool comma = false;

    void add(std::string_view numeral);
};

/// The finite number that is all of `cell`.
std::optional<double> readNumeral(std::string_view cell, DecimalMark mark);

/// The same, but the other mark, a space or an apostrophe may stand between groups of three digits.
std::optional<double> readGroupedNumeral(std::string_view cell, DecimalMark mark);

} // namespace polhode
