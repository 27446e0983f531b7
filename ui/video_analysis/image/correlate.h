#pragma once

#include "ui/video_analysis/image/plane.h"

namespace polhode::vision {

/// Adds to each `sums(x, y)` the sum of `kernel(i, j) * image(left + x + i, top + y + j)`. All
/// those cells must be in the image. A kernel's zeros cost nothing.
void addCorrelation(const Plane& image, const Plane& kernel, int left, int top, Plane& sums);

} // namespace polhode::vision
