#pragma once

#include "ui/video_analysis/spin/footage.h"

namespace polhode::vision {

/// A first guess at how far the face turns in a tick, as it comes to each frame, from -pi to pi.
/// It is the path that best explains each frame by those before it, and changes least.
std::vector<double> guessSteps(const Footage& footage);

} // namespace polhode::vision
