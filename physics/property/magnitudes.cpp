#include "physics/property/magnitudes.h"

#include <algorithm>

namespace polhode {

Magnitudes magnitudesOf(Dimension dimension) {
    using enum Dimension;
    switch (dimension) {
    case None:
    case Angle:
    case Time:
    case Rate:
    case Acceleration:
        return {1e-9, 1e9};
    case Length:
        return {1e-6, 1e8}; // at the most, a double still resolves 0.02 um
    case Speed:
    case AngularSpeed:
        return {1e-9, 1e6};
    case Density:
        return {1e-6, 1e9};
    case Inertia:
        return {1e-24, 1e30};
    default:
        return {1e-12, 1e15};
    }
}

Range simulatedRange(const Property& row) {
    // A seed is any whole number, and what is unlimited by default may be given any size.
    if (row.kind == Kind::Integer || row.hasOwnUnit || row.initial == Value(infinity)) {
        return row.range;
    }
    const auto [least, most] = magnitudesOf(row.dimension);
    return {std::max(row.range.low, row.range.excludesLow ? least : -most),
            std::min(row.range.high, most)};
}

} // namespace polhode
