#pragma once

#include "physics/io/json_text.h"
#include "physics/property/property.h"

#include <functional>

namespace polhode {

/// A number, or a string with a unit. Throws `InputError`.
double readNumber(const Json& json, Dimension dimension);

/// Reads a property that has no children and does not refer to another scene object. Throws
/// `InputError`.
Value readPlainValue(const Json& json, const Property& row);

/// Whether the JSON has the right shape for `kind`. Used to choose among properties that share a
/// key.
bool looksLike(const Json& json, Kind kind);

/// Throws `InputError`, saying what was wanted and what was found, unless `holds`.
void expectJson(bool holds, std::string_view wanted, const Json& found);

/// Removes a key that is in no property table, if it is there, and passes its object to `use`.
void takeObject(Json& json, const std::string& key, const std::function<void(const Json&)>& use);

} // namespace polhode
