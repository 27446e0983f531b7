#pragma once

#include "ui/video_analysis/spin/alias_clues.h"
#include "ui/video_analysis/spin/spin_reading.h"

namespace polhode::vision {

/// Takes a reading whose stretches each turn smoothly, but by any alias, and puts them on the one
/// alias that is likeliest. Stretches that cannot be tied to it become gaps.
void resolveAliases(SpinReading& reading, const std::vector<double>& times,
                    const AliasClues& clues);

} // namespace polhode::vision
