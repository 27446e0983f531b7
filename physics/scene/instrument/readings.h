#pragma once

#include "physics/scene/frame/frame.h"
#include "physics/scene/instrument/instrument.h"

#include <optional>
#include <string_view>

namespace polhode {

class QuantityTable;

/// NaN if the frame does not hold its body.
Vec3 placeOf(const Frame& frame, const Anchor& anchor);

/// The frame of an instrument that lies in a plane. Its origin is at `a`, its x axis runs to `b`,
/// and its z axis is as near to `normal` as can be.
Pose axesOf(const Frame& frame, const Instrument& instrument);

/// The direction from which a protractor counts. It is not of unit length.
Vec3 baselineOf(const Frame& frame, const Instrument& protractor);

/// The half sizes of a gate's sheet of light, along the x and z of `axesOf`.
Vec2 halfSheetOf(const Frame& frame, const Instrument& gate);

/// The channels of all the types.
const QuantityTable& instrumentQuantities();
bool hasReading(const Instrument& instrument, std::string_view key);

/// It need not be in the frame's scene, so one that is added later reads the earlier samples.
/// NaN if there is no such reading.
double readInstrument(const Frame& frame, const Instrument& instrument, std::string_view key);

} // namespace polhode
