#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

struct AVFrame;

namespace polhode {

/// How a stored picture is turned or mirrored to be shown: first its axes may change places, and
/// then each may be reversed.
struct FrameOrientation {
    bool transposed = false;
    bool mirroredX = false;
    bool mirroredY = false;
};

/// A grid of square cells over a picture. Each cell is `cell` pixels wide.
struct PixelGrid {
    int left = 0;
    int top = 0;
    int columns = 0;
    int rows = 0;
    int cell = 1;
};

enum class ColourPlane { Luma, BlueChroma, RedChroma };

/// One decoded picture, as a player shows it. Copies share their pixels.
class VideoFrame {
public:
    VideoFrame() = default;
    VideoFrame(std::shared_ptr<const AVFrame> stored, FrameOrientation orientation);

    explicit operator bool() const { return stored_ != nullptr; }
    int width() const;
    int height() const;

    /// Writes the picture at the given size, with four bytes for each pixel: red, green, blue and
    /// 255.
    void toRgbx(std::uint8_t* rgbx, std::ptrdiff_t bytesPerLine, int toWidth, int toHeight) const;

    /// Writes the mean of a plane over each cell, row by row, on a scale of 0 to 255. Beyond the
    /// picture its edge is repeated. Only the pixels under the grid are read.
    void sample(ColourPlane plane, const PixelGrid& grid, float* means) const;

private:
    std::shared_ptr<const AVFrame> stored_; ///< planes of Y, Cb and Cr
    FrameOrientation orientation_;
};

} // namespace polhode
