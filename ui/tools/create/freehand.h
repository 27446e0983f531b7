#pragma once

#include "physics/core/math.h"

#include <vector>

namespace polhode::ui {

/// Up to `most` points of a polyline, each `pitch` in a straight line from the one before. A hand's
/// tremor lengthens a curve, but not these chords.
std::vector<Vec3> stationsAlong(const std::vector<Vec3>& curve, double pitch, std::size_t most);

/// A few evenly spaced points of the smooth curve that a hand meant by this stroke, where a pixel
/// has the given size (m).
std::vector<Vec3> fairCurveOf(const std::vector<Vec3>& stroke, double pixel);

} // namespace polhode::ui
