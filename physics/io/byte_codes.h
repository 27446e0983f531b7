#pragma once

#include <string>
#include <string_view>

namespace polhode {

/// SHA-256, in hexadecimal.
std::string digestOf(std::string_view bytes);

std::string toBase64(std::string_view bytes);
/// Throws `InputError`.
std::string fromBase64(std::string_view text);

} // namespace polhode
