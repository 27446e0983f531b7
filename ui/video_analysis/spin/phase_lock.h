#pragma once

#include "ui/video_analysis/spin/footage.h"

namespace polhode::vision {

/// How well a frame fits the pattern that turns in the frames round it.
struct PatternFit {
    float likeness = 0; ///< the correlation
    float contrast = 0; ///< the RMS of the part of the face that fits, in levels of 255
    /// The power of a pattern that turns the other way, as a share of this one's.
    float reversal = 0;
};

/// The power of each harmonic of the pattern round a frame; negative where that is not known.
struct PatternStrength {
    int frame = 0;
    HarmonicNumbers power;
};

struct PhaseLock {
    /// Of each frame. Whole turns between frames are not yet known, nor are parts of a turn that
    /// leave the pattern as it was.
    std::vector<double> angles;
    std::vector<PatternFit> fits;
    /// What each harmonic adds to each frame's likeness.
    std::vector<HarmonicNumbers> shares;
    std::vector<PatternStrength> strengths;
};

/// Learns the pattern that turns with the body, apart from what stays with the camera, and finds
/// its angle in each frame.
PhaseLock lockOnPattern(const Footage& footage, const std::vector<double>& steps);

/// Takes the pattern of that lock out of some frames.
void removePattern(Footage& footage, const std::vector<double>& steps, const PhaseLock& lock,
                   const std::function<bool(int frame)>& chosen);

} // namespace polhode::vision
