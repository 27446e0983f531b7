#pragma once

#include "ui/video_analysis/image/plane.h"
#include "ui/video_files/video_frame.h"

#include <array>

namespace polhode::vision {

inline constexpr int colourCount = 3;
inline constexpr float midGrey = 128;
using Colours = std::array<Plane, colourCount>;

/// A part of a frame, in cells of one or more pixels. Its planes are Y, Cb and Cr, softened, with 0
/// for mid grey.
struct Patch {
    PixelGrid grid;
    Colours colours;

    Patch(const VideoFrame& frame, const PixelGrid& cells);

    Vec2 toCells(const Vec2& pixel) const;
    Vec2 toPixels(const Vec2& cells) const;
};

/// The grid that reaches at least `reach` pixels each way from a place. Its sides are even, and it
/// starts at a multiple of two cells, so that all such grids agree, also when they are halved.
PixelGrid gridAround(const Vec2& centre, const Vec2& reach, int cell);

} // namespace polhode::vision
