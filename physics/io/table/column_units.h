#pragma once

#include "physics/core/units.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace polhode {

/// The text over a column.
struct Heading {
    std::string text; ///< all of it: "Spin (rpm)"
    std::string name; ///< "Spin"
    std::string unit; ///< as written, which need not be one that is known
};

/// Finds the unit in "t (s)", "t [s]", "t / s", "t in s" and "time_ms".
Heading readHeading(const std::string& text);

/// Splits a heading into lower-case words. Letters and digits form separate words.
std::vector<std::string> wordsOf(std::string_view text);

/// Takes off one pair of round or square brackets.
std::string_view withoutBrackets(std::string_view text);

/// A unit as instruments write it, such as "U/min" or "sec", whatever it measures.
std::optional<Unit> recordedUnit(std::string_view written);

/// Likewise, but the unit must measure `dimension`. For an angular speed, Hz means revolutions per
/// second. Throws `InputError`.
Unit recordedUnit(std::string_view written, Dimension dimension);

} // namespace polhode
