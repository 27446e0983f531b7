#include "ui/video_analysis/image/patch.h"

namespace polhode::vision {
namespace {

/// Chroma spans far less than luma does, but shade and glare hardly change it.
constexpr float chromaGain = 3;

} // namespace

Patch::Patch(const VideoFrame& frame, const PixelGrid& cells) : grid(cells) {
    for (int c = 0; c < colourCount; ++c) {
        Plane& plane = colours[c] = Plane(grid.columns, grid.rows);
        frame.sample(static_cast<ColourPlane>(c), grid, plane.row(0));
        const float gain = c == 0 ? 1 : chromaGain;
        for (int i = 0; i < plane.size(); ++i) {
            plane[i] = gain * (plane[i] - midGrey);
        }
        soften(plane);
    }
}

Vec2 Patch::toCells(const Vec2& pixel) const {
    return (pixel - Vec2(grid.left, grid.top)) / grid.cell - Vec2::Constant(0.5);
}

Vec2 Patch::toPixels(const Vec2& cells) const {
    return Vec2(grid.left, grid.top) + (cells + Vec2::Constant(0.5)) * grid.cell;
}

PixelGrid gridAround(const Vec2& centre, const Vec2& reach, int cell) {
    const Eigen::Array2i low = ((centre - reach) / (2 * cell)).array().floor().cast<int>() * 2;
    const Eigen::Array2i high = ((centre + reach) / (2 * cell)).array().ceil().cast<int>() * 2;
    return {low.x() * cell, low.y() * cell, high.x() - low.x(), high.y() - low.y(), cell};
}

} // namespace polhode::vision
