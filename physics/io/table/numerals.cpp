#include "physics/io/table/numerals.h"

#include "physics/core/text.h"
#include "physics/io/table/dialects.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace polhode {
namespace {

constexpr std::string_view typesetMinus = "\u2212";
constexpr std::size_t digitsInGroup = 3;

std::string_view withoutSign(std::string_view cell) {
    if (cell.starts_with(typesetMinus)) {
        return cell.substr(typesetMinus.size());
    }
    return cell.substr(cell.starts_with('-') || cell.starts_with('+') ? 1 : 0);
}

std::size_t leadingDigits(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::find_if_not(text, isAsciiDigit) - text.begin());
}

/// Whether thousands could follow the digits that `text` starts with.
bool startsWithFirstGroup(std::string_view text) {
    const std::size_t digits = leadingDigits(text);
    return digits >= 1 && digits <= digitsInGroup && text.front() != '0';
}

std::size_t groupMarkLength(std::string_view text, DecimalMark decimal) {
    const std::string_view other = decimal == DecimalMark::Point ? "," : ".";
    for (const auto mark : std::to_array<std::string_view>({other, " ", "'", "\u00a0", "\u202f"})) {
        if (text.starts_with(mark) && leadingDigits(text.substr(mark.size())) == digitsInGroup) {
            return mark.size();
        }
    }
    return 0;
}

std::optional<double> readUngrouped(std::string_view cell, DecimalMark mark) {
    constexpr std::size_t longest = 128;
    const std::string_view digits = withoutSign(cell);
    if (!startsAsNumeral(cell) || digits.size() > longest ||
        (mark == DecimalMark::Comma && digits.find('.') != std::string_view::npos)) {
        return std::nullopt;
    }
    std::array<char, longest> text;
    const char* end =
        std::ranges::replace_copy(digits, text.data(), static_cast<char>(mark), '.').out;
    double value = 0;
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc() || stop != end) {
        return std::nullopt;
    }
    return digits.size() < cell.size() && !cell.starts_with('+') ? -value : value;
}

/// How much of the cell is digits, their marks and an exponent.
std::size_t numeralLength(std::string_view cell) {
    std::string_view rest = withoutSign(cell);
    for (std::size_t length = 1; length > 0; rest.remove_prefix(length)) {
        length = std::min(rest.find_first_not_of("0123456789.,"), rest.size());
        length = length > 0 || rest.empty() ? length : groupMarkLength(rest, DecimalMark::Point);
    }
    if (rest.starts_with('e') || rest.starts_with('E')) {
        const std::string_view exponent = withoutSign(rest.substr(1));
        rest = leadingDigits(exponent) > 0 ? exponent.substr(leadingDigits(exponent)) : rest;
    }
    return cell.size() - rest.size();
}

} // namespace

bool isMissingValue(std::string_view cell) {
    return !startsAsNumeral(cell) &&
           (dialects::isAmong(cell, dialects::missingValues) ||
            std::ranges::any_of(dialects::errorStarts, [cell](std::string_view start) {
                return cell.starts_with(start);
            }));
}

bool startsAsNumeral(std::string_view cell) {
    cell = withoutSign(cell);
    return leadingDigits(cell.substr(cell.starts_with('.') || cell.starts_with(',') ? 1 : 0, 1)) >
           0;
}

bool isNumeral(std::string_view cell) {
    return startsAsNumeral(cell) && numeralLength(cell) == cell.size() && cell.back() != ',';
}

NumeralAndUnit splitUnit(std::string_view cell) {
    constexpr std::string_view hardSpace = "\u00a0";
    const std::size_t length = startsAsNumeral(cell) ? numeralLength(cell) : cell.size();
    const std::string_view rest = trimmed(cell.substr(length));
    return {cell.substr(0, length),
            rest.substr(rest.starts_with(hardSpace) ? hardSpace.size() : 0)};
}

void MarkEvidence::add(std::string_view numeral) {
    hundreds =
        hundreds || (numeral.size() == digitsInGroup && leadingDigits(numeral) == digitsInGroup);
    const bool hasPoint = numeral.find('.') != std::string_view::npos;
    const bool hasComma = numeral.find(',') != std::string_view::npos;
    if ((hasPoint && (!point || hasComma)) || (hasComma && !comma)) {
        const bool byPoint = readNumeral(numeral, DecimalMark::Point).has_value();
        const bool byComma = readNumeral(numeral, DecimalMark::Comma).has_value();
        point = point || (byPoint && !byComma);
        comma = comma || (byComma && !byPoint);
    }
}

std::optional<double> readNumeral(std::string_view cell, DecimalMark mark) {
    if (const auto plain = readUngrouped(cell, mark)) {
        return plain;
    }
    std::string_view rest = withoutSign(cell);
    if (!startsWithFirstGroup(rest)) {
        return std::nullopt;
    }
    rest.remove_prefix(leadingDigits(rest));
    std::string joined(cell.substr(0, cell.size() - rest.size()));
    while (const std::size_t length = groupMarkLength(rest, mark)) {
        joined += rest.substr(length, digitsInGroup);
        rest.remove_prefix(length + digitsInGroup);
    }
    return readUngrouped(joined.append(rest), mark);
}

} // namespace polhode
