#pragma once

#include "ui/video_analysis/repeats.h"
#include "ui/video_analysis/spin/disc.h"

#include <string>

namespace polhode::vision {

/// Why a frame has no spin.
enum class SpinGap { None, Hidden, NoPattern, Blurred, Precession, AliasUnknown, Repeats };

/// "the face is blurred"
std::string reasonFor(SpinGap gap);

struct SpinFrame {
    Disc disc;
    double angle = 0; ///< counter-clockwise as seen, from the first frame that was read
    SpinGap gap = SpinGap::None;
    bool operator==(const SpinFrame&) const = default;
};

/// What the choice among the aliases rests on.
enum class AliasBasis {
    Slowest, ///< nothing but that it is the slowest that a free top could have
    Rest,    ///< the top is at rest at one end of the clip
    Skew,    ///< how a rolling shutter bends the face
    Blur,    ///< how the blur changes with the spin
    Given,   ///< the user's word
};

/// The turning of a disc, frame by frame. It holds no seconds, so the true rate can be set later.
struct SpinReading {
    int firstFrame = 0;
    std::vector<SpinFrame> frames;
    /// The face looks the same this many times in a turn.
    int symmetry = 1;
    AliasBasis basis = AliasBasis::Slowest;
    /// A copy has the disc and the angle of the exposure that it shows.
    Repeats repeats;

    FrameRange range() const {
        return {firstFrame, firstFrame + static_cast<int>(frames.size()) - 1};
    }
    bool operator==(const SpinReading&) const = default;
};

/// The stretches with no gap, as indices into the reading's frames.
std::vector<FrameRange> stretchesRead(const SpinReading& reading);

// In all of these, `times` has the seconds of every frame of the video.

/// In rad/s for each of the reading's frames, and NaN in a gap.
std::vector<double> spinOf(const SpinReading& reading, const std::vector<double>& times);

/// The angle at each frame's own time, which in a video that repeats frames is not its picture's.
std::vector<double> anglesOf(const SpinReading& reading, const std::vector<double>& times);

/// Takes a reading of the exposures alone to all the frames of `whole`.
SpinReading withCopies(const SpinReading& exposed, SpinReading whole, const Exposures& exposures);

/// Spins that differ by this (rad/s) give the same pictures.
double aliasSpacing(const SpinReading& reading, const std::vector<double>& times);

/// The reading whose spin is `count` spacings more.
SpinReading aliasOf(SpinReading reading, const std::vector<double>& times, int count);

/// The alias that starts nearest to `spin`. People seldom know the sign, so the opposite one is
/// taken if it is a free top's and the given one is not.
SpinReading aliasNear(const SpinReading& reading, const std::vector<double>& times, double spin);

struct SpinGapSpan {
    FrameRange frames;
    SpinGap gap;
};
std::vector<SpinGapSpan> gapsOf(const SpinReading& reading);

/// The first and the last spin that are known, or NaN.
struct SpinEnds {
    double start;
    double end;

    /// Whether it slows, or keeps its pace, without turning back.
    bool isCoasting(double spacing) const;
    SpinEnds operator+(double more) const { return {start + more, end + more}; }
};
SpinEnds endsOf(std::span<const double> spins);

} // namespace polhode::vision
