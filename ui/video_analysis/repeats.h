#pragma once

#include "ui/video_analysis/clip.h"

// A video may show one exposure in several frames, to fill out its rate. All but the first of those
// frames are "copies". Here frames count from the first that is measured.

namespace polhode::vision {

/// The frames of a video that do not repeat, and when they were filmed.
struct Exposures {
    std::vector<int> frames; ///< the first that shows each
    std::vector<double> times;

    /// The exposure that a frame shows.
    int shownIn(int frame) const;
    /// Takes a value for each exposure to one for each of `frameTimes`, by the parabola through the
    /// nearest three. A NaN stays one, and nothing is taken across it.
    std::vector<double> resampled(const std::vector<double>& values,
                                  std::span<const double> frameTimes) const;
};

struct Repeats {
    std::vector<bool> copies; ///< for each frame; empty if there are none
    /// Whether the exposures are evenly spaced, as after a change of rate. If not, the copies stand
    /// for frames that were dropped, and each exposure has the time of its first frame.
    bool even = false;

    explicit operator bool() const { return !copies.empty(); }
    /// `times` has the seconds of each frame.
    Exposures exposures(std::span<const double> times) const;
    /// Whether there are copies, and the thing that is measured halts at them. Something else in
    /// the picture may move by jerks, and a small mark may only seem to, as it passes from cell to
    /// cell. `stepInto` gives how far the thing moves into a frame, or NaN.
    bool agreeWith(const std::function<double(int frame)>& stepInto) const;
    bool operator==(const Repeats&) const = default;
};

/// Notes how much each frame differs from the one before, and tells the copies from that.
class RepeatFinder {
public:
    /// Only the part under the grid is compared.
    void add(const VideoFrame& frame, const PixelGrid& grid);

    /// They are `even` if they can be.
    Repeats repeats(std::span<const double> times) const;

private:
    VideoFrame last_;
    PixelGrid grid_;
    std::vector<float> samples_; ///< of `last_`, under `grid_`
    std::vector<double> changes_;
};

/// The copies in the path of a thing that `trackPoint` followed without a loss, where each has just
/// the place of the frame before. They are `even` if that makes the path smoother.
Repeats repeatsAlong(const std::vector<Vec2>& places, std::span<const double> times);

} // namespace polhode::vision
