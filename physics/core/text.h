#pragma once

#include <span>
#include <string>
#include <string_view>

namespace polhode {

std::string_view trimmed(std::string_view text);

/// `; did you mean "mass"?` if one of `known` is a slip of the finger from `typed`; else empty.
std::string didYouMean(std::string_view typed, std::span<const std::string_view> known);

} // namespace polhode
