#include "physics/io/table/numerals.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace polhode {
namespace {

constexpr std::string_view typesetMinus = "\u2212";
constexpr std::size_t digitsInGroup = 3;

bool isDecimalDigit(char c) {
    return c >= '0' && c <= '9';
}

std::string_view withoutSign(std::string_view cell) {
    if (cell.starts_with(typesetMinus)) {
        return cell.substr(typesetMinus.size());
    }
    return cell.substr(cell.starts_with('-') || cell.starts_with('+') ? 1 : 0);
}

std::size_t leadingDigits(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::find_if_not(text, isDecimalDigit) - text.begin());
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

} // namespace

bool isMissingValue(std::string_view cell) {
    constexpr auto words = std::to_array<std::string_view>(
        {"", "NaN", "nan", "NAN", "-nan", "NA", "N/A", "n/a", "#N/A", "#NV", "null", "NULL", "None",
         "-", "--", "---", "\u2013", "\u2014"});
    return std::ranges::find(words, cell) != words.end();
}

bool startsAsNumeral(std::string_view cell) {
    cell = withoutSign(cell);
    return leadingDigits(cell.substr(cell.starts_with('.') || cell.starts_with(',') ? 1 : 0, 1)) >
           0;
}

bool isNumeral(std::string_view cell) {
    if (!startsAsNumeral(cell)) {
        return false;
    }
    cell = withoutSign(cell);
    const auto* end = std::ranges::find_if_not(
        cell, [](char c) { return isDecimalDigit(c) || c == '.' || c == ','; });
    if (end == cell.end()) {
        return cell.back() != ',';
    }
    const std::string_view exponent = withoutSign({end + 1, cell.end()});
    return (*end == 'e' || *end == 'E') && !exponent.empty() &&
           leadingDigits(exponent) == exponent.size();
}

void MarkEvidence::add(std::string_view numeral) {
    numeral = withoutSign(numeral);
    const std::size_t at = leadingDigits(numeral);
    if (at == numeral.size() || (numeral[at] != '.' && numeral[at] != ',')) {
        return;
    }
    const std::string_view after = numeral.substr(at + 1);
    const std::size_t decimals = leadingDigits(after);
    const bool ends = decimals == after.size();
    const bool marksFollow = !ends && (after[decimals] == '.' || after[decimals] == ',');
    const bool mayBeThousands = ends && decimals == digitsInGroup && startsWithFirstGroup(numeral);
    if (!marksFollow && !mayBeThousands) {
        (numeral[at] == '.' ? point : comma) = true;
    }
}

std::optional<double> readNumeral(std::string_view cell, DecimalMark mark) {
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

std::optional<double> readGroupedNumeral(std::string_view cell, DecimalMark mark) {
    if (const auto plain = readNumeral(cell, mark)) {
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
    return readNumeral(joined.append(rest), mark);
}

} // namespace polhode
