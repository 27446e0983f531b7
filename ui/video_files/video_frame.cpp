#include "ui/video_files/video_frame.h"

#include "ui/video_files/ffmpeg.h"

#include <algorithm>
#include <cstring>
#include <vector>

namespace polhode {
namespace {

constexpr int swsUnchanged = 1 << 16;

bool isFullRange(const AVFrame& frame) {
    return frame.color_range == AVCOL_RANGE_JPEG;
}

bool hasNativePlanes(const AVFrame& frame) {
    const AVPixFmtDescriptor& layout =
        *AV(av_pix_fmt_desc_get)(static_cast<AVPixelFormat>(frame.format));
    constexpr std::uint64_t others =
        AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_BE | AV_PIX_FMT_FLAG_FLOAT;
    return (layout.flags & others) == 0 && layout.nb_components >= 3 && layout.comp[2].plane == 2;
}

/// Untagged, a player takes a small picture to be BT.601, and a large one BT.709.
const int* colourMatrixOf(const AVFrame& frame) {
    constexpr int mostLinesOfTelevision = 576;
    if (frame.colorspace != AVCOL_SPC_UNSPECIFIED) {
        return AV(sws_getCoefficients)(frame.colorspace);
    }
    return AV(sws_getCoefficients)(frame.height > mostLinesOfTelevision ? SWS_CS_ITU709
                                                                        : SWS_CS_ITU601);
}

ffmpeg::Owned<AVFrame> converted(const AVFrame& from, int width, int height, AVPixelFormat format) {
    ffmpeg::Owned<AVFrame> to = ffmpeg::newFrame(width, height, format);
    const ffmpeg::Owned<SwsContext> scaler(ffmpeg::allocated(AV(sws_getContext)(
        from.width, from.height, static_cast<AVPixelFormat>(from.format), width, height, format,
        SWS_BILINEAR | SWS_ACCURATE_RND | SWS_BITEXACT | SWS_FULL_CHR_H_INT, nullptr, nullptr,
        nullptr)));
    const int* matrix = colourMatrixOf(from);
    AV(sws_setColorspaceDetails)(scaler.get(), matrix, isFullRange(from) ? 1 : 0, matrix, 0, 0,
                                 swsUnchanged, swsUnchanged);
    ffmpeg::check(AV(sws_scale)(scaler.get(), from.data, from.linesize, 0, from.height, to->data,
                                to->linesize));
    to->colorspace = from.colorspace;
    return to;
}

/// One of the shown picture's axes, as it lies in a stored plane.
struct PlaneAxis {
    int length;
    bool mirrored;
    int subsampling;     ///< a power of two
    std::ptrdiff_t step; ///< bytes

    /// The offset in bytes of each of `count` pixels.
    std::vector<std::ptrdiff_t> offsets(int first, int count) const {
        std::vector<std::ptrdiff_t> found(count);
        for (int i = 0; i < count; ++i) {
            const int shown = std::clamp(first + i, 0, length - 1);
            found[i] = ((mirrored ? length - 1 - shown : shown) >> subsampling) * step;
        }
        return found;
    }
};

/// From `count` samples each way in a cell.
template <class Sample>
void sumCells(const std::uint8_t* plane, const std::vector<std::ptrdiff_t>& across,
              const std::vector<std::ptrdiff_t>& down, const PixelGrid& grid, int count,
              float* sums) {
    const auto nth = [&](int i) { return (2 * i + 1) * grid.cell / (2 * count); };
    const float share = 1.0F / static_cast<float>(count * count);
    std::vector<int> row(grid.columns);
    for (int y = 0; y < grid.rows; ++y) {
        std::ranges::fill(row, 0);
        for (int k = 0; k < count * count; ++k) {
            const std::uint8_t* line = plane + down[y * grid.cell + nth(k / count)];
            const std::ptrdiff_t* offset = across.data() + nth(k % count);
            for (int& sum : row) {
                sum += *reinterpret_cast<const Sample*>(line + *offset);
                offset += grid.cell;
            }
        }
        sums = std::ranges::transform(row, sums, [&](int sum) {
                   return static_cast<float>(sum) * share;
               }).out;
    }
}

} // namespace

VideoFrame::VideoFrame(std::shared_ptr<const AVFrame> stored, FrameOrientation orientation)
    : stored_(std::move(stored)), orientation_(orientation) {
    if (!hasNativePlanes(*stored_)) {
        stored_ = converted(*stored_, stored_->width, stored_->height, AV_PIX_FMT_YUV444P);
    }
}

int VideoFrame::width() const {
    return orientation_.transposed ? stored_->height : stored_->width;
}

int VideoFrame::height() const {
    return orientation_.transposed ? stored_->width : stored_->height;
}

void VideoFrame::toRgbx(std::uint8_t* rgbx, std::ptrdiff_t bytesPerLine, int toWidth,
                        int toHeight) const {
    constexpr std::ptrdiff_t pixel = 4;
    const bool transposed = orientation_.transposed;
    const ffmpeg::Owned<AVFrame> rgb = converted(*stored_, transposed ? toHeight : toWidth,
                                                 transposed ? toWidth : toHeight, AV_PIX_FMT_RGBA);
    const std::ptrdiff_t line = rgb->linesize[0];
    const auto across =
        PlaneAxis{toWidth, orientation_.mirroredX, 0, transposed ? line : pixel}.offsets(0,
                                                                                         toWidth);
    const auto down =
        PlaneAxis{toHeight, orientation_.mirroredY, 0, transposed ? pixel : line}.offsets(0,
                                                                                          toHeight);
    for (std::ptrdiff_t y = 0; y < toHeight; ++y) {
        for (std::ptrdiff_t x = 0; x < toWidth; ++x) {
            std::memcpy(rgbx + y * bytesPerLine + x * pixel, rgb->data[0] + down[y] + across[x],
                        pixel);
        }
    }
}

void VideoFrame::sample(ColourPlane plane, const PixelGrid& grid, float* means) const {
    const AVPixFmtDescriptor& layout =
        *AV(av_pix_fmt_desc_get)(static_cast<AVPixelFormat>(stored_->format));
    const auto index = static_cast<int>(plane);
    const bool luma = plane == ColourPlane::Luma;
    PlaneAxis x{stored_->width, false, luma ? 0 : layout.log2_chroma_w, layout.comp[index].step};
    PlaneAxis y{stored_->height, false, luma ? 0 : layout.log2_chroma_h, stored_->linesize[index]};
    if (orientation_.transposed) {
        std::swap(x, y);
    }
    x.mirrored = orientation_.mirroredX;
    y.mirrored = orientation_.mirroredY;
    // Four samples each way average the noise of a large cell well enough.
    constexpr int mostSamples = 4;
    const int count =
        std::min(((grid.cell - 1) >> std::min(x.subsampling, y.subsampling)) + 1, mostSamples);
    const int extraBits = layout.comp[index].depth - 8;
    (extraBits > 0 ? sumCells<std::uint16_t>
                   : sumCells<std::uint8_t>)(stored_->data[index],
                                             x.offsets(grid.left, grid.columns * grid.cell),
                                             y.offsets(grid.top, grid.rows * grid.cell), grid,
                                             count, means);

    // In the limited range, luma runs from 16 to 235, and chroma from 16 to 240.
    const float gain = isFullRange(*stored_) ? 1 : 255.0F / (luma ? 219.0F : 224.0F);
    const float offset = isFullRange(*stored_) ? 0 : (luma ? -16 * gain : 128 * (1 - gain));
    const float factor = gain / static_cast<float>(1 << extraBits);
    for (int i = 0; i < grid.columns * grid.rows; ++i) {
        means[i] = means[i] * factor + offset;
    }
}

} // namespace polhode
