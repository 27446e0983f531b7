#pragma once

#include <optional>
#include <string_view>

namespace polhode {

enum class DecimalMark : char { Point = '.', Comma = ',' };

/// Empty, or what programs write for a missing value, such as NaN or #DIV/0!.
bool isMissingValue(std::string_view cell);

/// Whether it begins as a number does, whatever follows.
bool startsAsNumeral(std::string_view cell);

/// Whether it is a number under some convention: "1.5", "1,5e3", "1 000" or "1.234,5".
bool isNumeral(std::string_view cell);

/// A cell such as "8594 rpm".
struct NumeralAndUnit {
    std::string_view numeral;
    std::string_view unit; ///< whatever follows, which may not be a valid unit
};

NumeralAndUnit splitUnit(std::string_view cell);

/// What the numerals of a column tell of their decimal mark.
struct MarkEvidence {
    bool point = false; ///< some numeral needs a decimal point, as 0.25 or 1,234,567 does
    bool comma = false;
    /// Some numeral has three digits and no mark, so a mark in the others may separate thousands.
    bool hundreds = false;

    void add(std::string_view numeral);
};

/// Parses the whole of `cell` as a finite number. The other mark, a space or an apostrophe may
/// separate groups of three digits.
std::optional<double> readNumeral(std::string_view cell, DecimalMark mark);

} // namespace polhode
