#pragma once

#include "physics/property/property.h"

namespace polhode {

/// The sizes of number that can be simulated. Within them, no product of a few overflows.
struct Magnitudes {
    double least; ///< for what must be above 0
    double most;  ///< of either sign
};

Magnitudes magnitudesOf(Dimension dimension);

/// A row's own range, narrowed to those.
Range simulatedRange(const Property& row);

} // namespace polhode
