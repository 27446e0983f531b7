#pragma once

#include "ui/studies/forms/labelled_number.h"

#include <span>
#include <vector>

namespace polhode::ui {

bool isSpinChannel(const Scene& scene, const Channel& channel);

/// What a calibration tunes unless the user chooses, going by the first of the channels that it
/// follows. For a spin, it is the loss at the tip or bearing, the air drag if there is air, and the
/// starting spin: each shapes the curve differently, so one recording can determine them all. For a
/// position, it is the starting velocity along each axis that is followed. Otherwise it is nothing.
std::vector<LabelledNumber> usualUnknowns(const Scene& scene, std::span<const Channel> followed);

} // namespace polhode::ui
