#pragma once

#include "ui/video_analysis/clip.h"

#include <optional>

namespace polhode::vision {

/// A box of fewer pixels than this holds too little to follow.
inline constexpr double leastTrackSize = 5;

struct TrackRequest {
    FrameRange frames;
    Vec2 start = Vec2::Zero(); ///< where the thing is in the first frame
    double size = 0;           ///< the side of a box that holds it, in pixels
};

/// A place for each frame, or none where the thing was not seen.
using PointTrack = std::vector<std::optional<Vec2>>;

/// Follows a thing through the frames. A frame that repeats the one before gets just its place.
/// After a stop, the track ends there. Throws `InputError`.
PointTrack trackPoint(VideoReader& video, const TrackRequest& request,
                      const FrameProgress& progress = {});

/// Moves each place to where the thing was at its frame's own time, which in a video that repeats
/// frames is not its picture's. `times` are those of the track. Returns whether there were repeats.
bool undoRepeats(PointTrack& track, std::span<const double> times);

} // namespace polhode::vision
