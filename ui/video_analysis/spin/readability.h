#pragma once

#include "ui/video_analysis/spin/phase_lock.h"
#include "ui/video_analysis/spin/spin_reading.h"

namespace polhode::vision {

struct Readability {
    int symmetry = 1;
    std::vector<SpinGap> gaps;
    /// The lock's angles, moved by turns that leave the pattern as it is, so that their steps
    /// change smoothly.
    std::vector<double> angles;
};

/// Decides in which frames the lock's angle can be believed: where the pattern fits, stands out
/// from noise, and turns as smoothly as a body must.
Readability judgeReadability(const Footage& footage, const PhaseLock& lock,
                             const std::vector<double>& guessedSteps);

/// Where frames with no pattern lie beside some that were read, the face is known to have marks.
/// Their gap becomes `Blurred`, or `Hidden` if it is short and leads into a hidden stretch.
void explainGaps(std::vector<SpinGap>& gaps);

} // namespace polhode::vision
