#include "physics/core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace polhode {
namespace {

/// Longer texts get no hint, since edit distance costs the product of the two lengths.
constexpr std::size_t longestMistyped = 100;

char lowerCase(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// Levenshtein's distance, whatever the case.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t swap = diagonal + (lowerCase(letter) == lowerCase(b[j - 1]) ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({swap, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string inLowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lowerCase);
    return lower;
}

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
}

std::string didYouMean(std::string_view typed, std::span<const std::string_view> known) {
    std::size_t nearest = typed.size() < 4 ? 2 : 3;
    std::string hint;
    for (const std::string_view candidate : known) {
        if (typed.size() > longestMistyped || candidate.size() > longestMistyped) {
            continue;
        }
        if (const std::size_t distance = editDistance(typed, candidate); distance < nearest) {
            nearest = distance;
            hint = fmt::format("; did you mean \"{}\"?", candidate);
        }
    }
    return hint;
}

} // namespace polhode
