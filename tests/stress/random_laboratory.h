#pragma once

#include "physics/scene/scene.h"

namespace polhode::test {

/// The random scene of this seed, with some of the fields, fluids, formulas and machines as well.
Scene randomLaboratory(unsigned seed);

} // namespace polhode::test
