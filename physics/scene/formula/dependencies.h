#pragma once

#include "physics/scene/property_path.h"

#include <string_view>
#include <vector>

namespace polhode {

/// Whether the row at these keys says where a thing starts, or how it is turned.
bool isOfPlacement(std::string_view keys);

/// The formulas that must be settled before a property can be read, beside any that stands for it.
/// A mass follows from those of a shape, for example, and a rod's length from those that place its
/// bodies. `keys` lead from the thing to the slot's row.
std::vector<const Formula*> formulasBehind(const Scene& scene, Id thing, std::string_view keys,
                                           const Slot& slot);

} // namespace polhode
