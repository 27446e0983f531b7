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

/// The same shape, this far from rim to rim.
Bowl withWidth(Bowl bowl, double width);

/// Opens an exit in the middle of the longest stretch of wall, as wide as the last one if it fits.
void addExit(Bowl& bowl);

/// Puts equal angles between the exits' middles. The first stays, and their order round the rim.
void spaceExitsEvenly(Bowl& bowl);

} // namespace polhode
