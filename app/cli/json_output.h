#pragma once

#include <nlohmann/json.hpp>

#include <ostream>

namespace polhode::cli {

/// Prints a command's result. Bytes of users' names that are not UTF-8 become U+FFFD.
inline void writeJson(const nlohmann::ordered_json& json, std::ostream& out) {
    out << json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) << '\n';
}

} // namespace polhode::cli
