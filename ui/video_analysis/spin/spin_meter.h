#pragma once

#include "ui/video_analysis/spin/spin_reading.h"

#include <stop_token>

namespace polhode::vision {

/// A smaller disc, in pixels, shows too little of its face.
inline constexpr double leastDiscRadius = 8;

struct SpinRequest {
    FrameRange frames;
    Disc disc; ///< roughly, in the first frame
    /// For a caller that no longer wants any reading. `measureSpin` then soon throws.
    std::stop_token abandon;
};

/// Follows a disc and reads its turning. `times` has the seconds of every frame of the video. After
/// a stop, the reading ends there. Throws `InputError`.
SpinReading measureSpin(VideoReader& video, const SpinRequest& request,
                        const std::vector<double>& times, const FrameProgress& progress = {});

} // namespace polhode::vision
