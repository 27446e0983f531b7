#pragma once

#include "ui/video_analysis/image/patch.h"
#include "ui/video_analysis/spin/disc.h"

#include <optional>

namespace polhode::vision {

/// How sharply each colour changes with the radius, as a mean round each circle. Turning leaves
/// this as it is, and so does the blur of turning.
using RingProfile = std::array<std::vector<float>, colourCount>;

/// Follows a round thing by its rim and its rings, whatever its turning does to its marks.
class DiscFollower {
public:
    /// Settles on the disc that a rough circle is drawn round.
    DiscFollower(const VideoFrame& frame, const Disc& rough);

    /// Finds the disc in the next frame, the first one included. Returns the pixels round it, or
    /// nothing if it is not seen.
    std::optional<Patch> follow(const VideoFrame& frame);

    /// Where it was last seen.
    const Disc& disc() const { return disc_; }

private:
    Patch patchAround(const VideoFrame& frame, const Disc& disc, double radii) const;
    Vec2 searchWidely(const VideoFrame& frame) const;
    void align(const Patch& patch, Disc& disc) const;

    int fineCell_;
    int coarseCell_;
    Disc disc_;
    double firstRadius_ = 0;
    Vec2 velocity_ = Vec2::Zero(); ///< pixels in a frame
    int missed_ = 0;
    RingProfile first_;
    RingProfile profile_;
};

} // namespace polhode::vision
