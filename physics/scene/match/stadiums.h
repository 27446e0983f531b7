#pragma once

#include "physics/scene/body/body.h"

#include <span>
#include <string_view>

namespace polhode {

/// A stadium at its real size.
struct StadiumPreset {
    std::string_view name;
    std::string_view description;
    Bowl bowl;
    Material material;
};

std::span<const StadiumPreset> stadiumPresets();

/// The same shape, scaled to a diameter of `width` (m).
Bowl withWidth(Bowl bowl, double width);

/// Opens an exit in the middle of the longest stretch of wall, as wide as the last one if it fits.
void addExit(Bowl& bowl);

/// Spaces the exits' centres at equal angles. The first exit stays in place, and the order round
/// the rim is kept.
void spaceExitsEvenly(Bowl& bowl);

} // namespace polhode
