#pragma once

#include <nlohmann/json.hpp>

#include <string_view>

namespace polhode {

using Json = nlohmann::json;

/// Throws `InputError` with the line and column of a syntax error, or the path of a repeated key.
Json parseJson(std::string_view text);

} // namespace polhode
