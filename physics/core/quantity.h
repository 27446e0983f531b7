#pragma once

#include "physics/core/units.h"

#include <string>
#include <string_view>

namespace polhode {

/// Reads "35 g", "1,5" or "2*pi rad/s" into SI units, in any locale. A number with no unit is in
/// `shown`. Throws `InputError`.
double parseQuantity(std::string_view text, const Unit& shown);

/// The shortest text that reads back as the same number, with a decimal point in any locale.
std::string formatNumber(double value);

/// "0.035 kg"
std::string formatQuantity(double value, Dimension dimension);

} // namespace polhode
