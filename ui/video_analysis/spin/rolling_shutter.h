#pragma once

#include "ui/video_analysis/spin/footage.h"

// A phone reads its rows one after another, so a fast top has turned further in the later ones. A
// point at height y, in radii, is seen turned by an extra angle of (skew) y. The skew is
// proportional to the true spin.

namespace polhode::vision {

struct SkewSample {
    int frame = 0;
    double skew = 0;
};

/// Finds the skew under which each frame is most nearly the one before it, turned, and sets the
/// footage's correction to take it out. The samples are empty if there is none to speak of.
std::vector<SkewSample> removeSkew(Footage& footage);

} // namespace polhode::vision
