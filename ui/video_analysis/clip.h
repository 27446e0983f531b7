#pragma once

#include "physics/core/math.h"
#include "ui/video_files/video_reader.h"

#include <functional>
#include <span>

namespace polhode::vision {

/// The frames from `first` to `last`, with both.
struct FrameRange {
    int first = 0;
    int last = 0;

    int count() const { return last - first + 1; }
    bool holds(int frame) const { return frame >= first && frame <= last; }
    FrameRange operator+(int frames) const { return {first + frames, last + frames}; }
    bool operator==(const FrameRange&) const = default;
};

/// "frame 7", or "frames 7 to 12".
std::string describeFrames(const FrameRange& frames);

inline constexpr double leastFrameRate = 0.001;
inline constexpr double mostFrameRate = 1e7;

inline bool isFrameRate(double rate) {
    return rate >= leastFrameRate && rate <= mostFrameRate;
}

/// Whether the camera says that it filmed much faster than the file plays.
bool isSlowedDown(const VideoReader& video);

/// Is told each frame that has been read, and returns false to stop there.
using FrameProgress = std::function<bool(int frame)>;

/// Each frame's time in seconds. `trueRate` is that of a slow-motion clip, or 0 to take the file's
/// own times.
std::vector<double> frameTimes(const VideoReader& video, double trueRate);

/// Throws `InputError`, naming the file, unless the frames and the place are in the video.
void requireInVideo(const VideoReader& video, const FrameRange& frames, const Vec2& place);

/// Takes a picture's pixels to metres, with y up.
struct PictureAxes {
    Vec2 origin = Vec2::Zero();
    double turn = 0; ///< of the x axis, counter-clockwise as seen
    double metresPerPixel = 1;

    Vec2 toWorld(const Vec2& pixel) const;
    Vec2 toPixel(const Vec2& world) const;
};

/// A parabola about an instant.
struct LocalMotion {
    double value = 0;
    double rate = 0;
    double acceleration = 0;
    double scatter = 0; ///< the RMS distance of the points from it
};

/// The least-squares parabola through the points, or the line through two.
LocalMotion fitMotion(std::span<const double> times, std::span<const double> values, double at);

/// Of an even number of values, it is the upper of the middle two.
double medianOf(std::vector<double> values);

/// Up to `count` frames of the range, as nearly centred on a frame as the range allows.
FrameRange windowAbout(int frame, int count, const FrameRange& range);

/// The stretches of consecutive numbers below `count` for which `holds` is true.
std::vector<FrameRange> stretchesWhere(int count, const std::function<bool(int)>& holds);

template <class Value>
std::span<const Value> partOf(const std::vector<Value>& values, const FrameRange& range) {
    return std::span(values).subspan(range.first, range.count());
}

} // namespace polhode::vision
