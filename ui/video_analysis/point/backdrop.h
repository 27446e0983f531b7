#pragma once

#include "ui/video_analysis/clip.h"
#include "ui/video_analysis/image/patch.h"

#include <map>

namespace polhode::vision {

/// What stands still in a video: the median of frames that are spread over it. Only the tiles that
/// are asked for are worked out.
class Backdrop {
public:
    /// Reads the frames, and stops early unless `goOn`.
    Backdrop(VideoReader& video, int cell, const std::function<bool()>& goOn);

    /// For each cell of the patch, from 0 where it is the backdrop to 1 where it is something else.
    Plane foregroundOf(const Patch& patch);

private:
    const Colours& tile(int column, int row);

    int cell_;
    std::vector<VideoFrame> frames_;
    std::map<std::pair<int, int>, Colours> tiles_;
};

} // namespace polhode::vision
