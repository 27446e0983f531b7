#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

/// Takes a whole tick in a few high-order steps, if the island is one fast body of revolution that
/// stays on its tip throughout (see `TipMotion`). Otherwise it changes no motion and returns false.
bool advanceLoneTop(Island& island, double duration);

} // namespace polhode
