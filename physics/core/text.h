#pragma once

#include <span>
#include <string>
#include <string_view>

namespace polhode {

std::string_view trimmed(std::string_view text);

/// A spreadsheet would run a cell that starts with one of these, so a `'` is put before it.
inline constexpr std::string_view formulaStarts = "=+-@\t\r";

inline bool isAsciiLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

inline bool isAsciiDigit(char c) {
    return c >= '0' && c <= '9';
}

/// Whether a byte of UTF-8 is the first of its character. The later ones start with the bits 10.
inline bool startsUtf8Character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U;
}

/// Of ASCII letters only, in any locale.
std::string inLowerCase(std::string_view text);

void replaceAll(std::string& text, std::string_view from, std::string_view to);

/// `; did you mean "mass"?` if `typed` is a likely misspelling of one of `known`; else empty.
std::string didYouMean(std::string_view typed, std::span<const std::string_view> known);

} // namespace polhode
