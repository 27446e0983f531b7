#pragma once

#include "ui/video_analysis/spin/readability.h"

namespace polhode::vision {

/// Other things than marks can seem to turn: the lean of a top that precesses, light and floor that
/// shift as it wanders, and a lamp's flicker. This makes a gap of each stretch that behaves as one
/// of those.
void rejectImpostors(Readability& found, const Footage& footage, const PhaseLock& lock,
                     const std::vector<double>& steps);

} // namespace polhode::vision
