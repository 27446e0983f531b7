#pragma once

#include "ui/tools/create/span.h"

namespace polhode::ui {

/// The points that an instrument can be taken by, as the frame has them. A protractor's third is
/// the end of its baseline.
std::vector<Vec3> pointsOfInstrument(const Instrument& instrument, const Frame& frame);

/// Fixes one of those to a place, and to the body that this is on.
void movePointOfInstrument(Instrument& instrument, const Frame& frame, std::size_t index,
                           const SpanEnd& place);

} // namespace polhode::ui
