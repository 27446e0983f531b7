#include "ui/video_files/movie_encoder.h"

namespace polhode {
namespace {

/// x264's constant rate factor. At 16 the loss is not seen, even on thin lines.
constexpr const char* mp4Quality = "16";
/// Large enough to hold 30000/1001, and any rate with three decimals, exactly.
constexpr int largestRateTerm = 1'000'000;

class Mp4Encoder : public MovieEncoder {
public:
    Mp4Encoder(const std::filesystem::path& file, const MovieFormat& format)
        : format_(format), output_(file, "mp4", "libx264") {
        AVCodecContext& codec = output_.codec();
        codec.width = format.width + format.width % 2;
        codec.height = format.height + format.height % 2;
        codec.pix_fmt = AV_PIX_FMT_YUV420P;
        codec.framerate = AV(av_d2q)(format.framesPerSecond, largestRateTerm);
        codec.time_base = av_inv_q(codec.framerate);
        codec.color_range = AVCOL_RANGE_MPEG;
        codec.colorspace = AVCOL_SPC_BT709;
        codec.color_primaries = AVCOL_PRI_BT709;
        codec.color_trc = AVCOL_TRC_BT709;
        codec.chroma_sample_location = AVCHROMA_LOC_CENTER;
        codec.thread_count = 0;
        ffmpeg::check(AV(av_opt_set)(codec.priv_data, "crf", mp4Quality, 0));
        ffmpeg::check(AV(av_opt_set)(codec.priv_data, "preset", "veryfast", 0));
        // The edit list is otherwise rounded to milliseconds, which can drop a short last frame.
        ffmpeg::check(AV(av_opt_set_int)(output_.container().priv_data, "movie_timescale",
                                         codec.framerate.num, 0));
        output_.start();

        picture_ = ffmpeg::newFrame(codec.width, codec.height, AV_PIX_FMT_RGB0);
        scaler_.reset(ffmpeg::allocated(AV(sws_getContext)(
            codec.width, codec.height, AV_PIX_FMT_RGB0, codec.width, codec.height, codec.pix_fmt,
            SWS_AREA | SWS_ACCURATE_RND, nullptr, nullptr, nullptr)));
        const int* matrix = AV(sws_getCoefficients)(SWS_CS_ITU709);
        constexpr int unchanged = 1 << 16;
        AV(sws_setColorspaceDetails)(scaler_.get(), matrix, 1, matrix, 0, 0, unchanged, unchanged);
    }

    void add(const std::uint8_t* rgbx, std::ptrdiff_t bytesPerLine) override {
        fillFrame(*picture_, format_, rgbx, bytesPerLine);
        const ffmpeg::Owned<AVFrame> frame =
            ffmpeg::newFrame(picture_->width, picture_->height, AV_PIX_FMT_YUV420P);
        ffmpeg::check(AV(sws_scale)(scaler_.get(), picture_->data, picture_->linesize, 0,
                                    picture_->height, frame->data, frame->linesize));
        frame->pts = count_++;
        output_.write(frame.get());
    }

    void finish() override { output_.commit(); }

private:
    MovieFormat format_;
    MovieOutput output_;
    ffmpeg::Owned<AVFrame> picture_;
    ffmpeg::Owned<SwsContext> scaler_;
    std::int64_t count_ = 0;
};

} // namespace

std::unique_ptr<MovieEncoder> mp4Encoder(const std::filesystem::path& file,
                                         const MovieFormat& format) {
    return std::make_unique<Mp4Encoder>(file, format);
}

} // namespace polhode
