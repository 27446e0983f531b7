#pragma once

#include "ui/video_analysis/spin/face.h"

#include <functional>
#include <span>
#include <stop_token>

namespace polhode::vision {

/// What is kept of a clip to measure its spin. Frames count from the first that is measured.
struct Footage {
    FaceRecord faces;
    std::vector<bool> seen;
    std::vector<Disc> discs;
    /// Each frame's time, in the usual spaces between frames. A dropped frame makes a space of 2.
    std::vector<double> ticks;
    double ticksPerSecond = 1;
    /// Once this stops, reading a face throws, which ends whatever stage is at work.
    std::stop_token abandon;
    /// If there is one, it is applied to each face, less the mean, as that is read.
    std::function<Face(const Face&, int frame)> correction;

    /// What every face is compared by, once `prepare` has found them.
    Face mean;
    FaceNumbers weights;

    int size() const { return faces.size(); }
    void prepare();
    /// Without the clip's mean, and weighted.
    Face weighted(int frame) const;
    /// Takes from each face the mean of those next to it.
    void removeSlowPart();
};

/// Each time from the first, in "ticks": the usual spaces between frames. Times that are rounded to
/// a file's clock are made even again.
std::vector<double> ticksOf(std::span<const double> times);

} // namespace polhode::vision
