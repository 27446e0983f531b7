#pragma once

#include "physics/core/units.h"

#include <string>
#include <string_view>
#include <vector>

namespace polhode {

/// Reads "35 g", "1,5" or "2*pi rad/s" into SI units, in any locale. A number with no unit is in
/// `shown`. Throws `InputError`, also if the text could mean two things, as "9,000" could.
double parseQuantity(std::string_view text, const Unit& shown);

/// The unit that `parseQuantity` would find in the text. Empty if it has none, or cannot be read.
std::string unitWrittenIn(std::string_view text);

/// Every value that the text could mean, each spelt unambiguously. Empty if it cannot be read.
std::vector<std::string> readingsOf(std::string_view text);

/// The shortest text that reads back as the same number, with a decimal point in any locale.
std::string formatNumber(double value);

/// "0.035 kg"
std::string formatQuantity(double value, Dimension dimension);

/// The number that has this many significant decimal digits, and is nearest to `value`.
double withSignificantDigits(double value, int digits);

} // namespace polhode
