#include "ui/video_files/movie_encoder.h"

#include <algorithm>
#include <cerrno>

namespace polhode {
namespace {

int statusOf(const std::ostream& out) {
    return out ? 0 : AVERROR(errno != 0 ? errno : EIO);
}

template <class Byte>
int writeMovieBytes(void* owner, Byte* bytes, int count) {
    std::ostream& out = *static_cast<std::ostream*>(owner);
    out.write(reinterpret_cast<const char*>(bytes), count);
    return out ? count : statusOf(out);
}

std::int64_t seekInMovie(void* owner, std::int64_t offset, int whence) {
    if (whence != SEEK_SET) {
        return AVERROR(ENOSYS);
    }
    std::ostream& out = *static_cast<std::ostream*>(owner);
    return out.seekp(offset) ? offset : statusOf(out);
}

} // namespace

MovieOutput::MovieOutput(const std::filesystem::path& file, const char* container,
                         const char* codec)
    : file_(file),
      bytes_(ffmpeg::newByteStream(&file_.stream(), nullptr, writeMovieBytes, seekInMovie)) {
    AVFormatContext* opened = nullptr;
    ffmpeg::check(AV(avformat_alloc_output_context2)(&opened, nullptr, container, nullptr));
    container_.reset(opened);
    container_->pb = bytes_.get();
    const AVCodec* encoder = AV(avcodec_find_encoder_by_name)(codec);
    if (encoder == nullptr) {
        throw ffmpeg::Failure(std::string("this FFmpeg was built without ") + codec);
    }
    codec_.reset(ffmpeg::allocated(AV(avcodec_alloc_context3)(encoder)));
}

void MovieOutput::start() {
    if ((container_->oformat->flags & AVFMT_GLOBALHEADER) != 0) {
        codec_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    }
    ffmpeg::check(AV(avcodec_open2)(codec_.get(), nullptr, nullptr));
    AVStream* stream = ffmpeg::allocated(AV(avformat_new_stream)(container_.get(), nullptr));
    stream->time_base = codec_->time_base;
    stream->avg_frame_rate = codec_->framerate;
    ffmpeg::check(AV(avcodec_parameters_from_context)(stream->codecpar, codec_.get()));
    ffmpeg::check(AV(avformat_write_header)(container_.get(), nullptr));
}

void MovieOutput::write(const AVFrame* frame) {
    ffmpeg::check(AV(avcodec_send_frame)(codec_.get(), frame));
    for (;;) {
        const int status = AV(avcodec_receive_packet)(codec_.get(), packet_.get());
        if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) {
            return;
        }
        ffmpeg::check(status);
        packet_->duration = 1; // without one, an MP4 ends just before its last frame
        AV(av_packet_rescale_ts)(packet_.get(), codec_->time_base,
                                 container_->streams[0]->time_base);
        ffmpeg::check(AV(av_interleaved_write_frame)(container_.get(), packet_.get()));
    }
}

void MovieOutput::commit() {
    write(nullptr);
    ffmpeg::check(AV(av_write_trailer)(container_.get()));
    AV(avio_flush)(bytes_.get());
    ffmpeg::check(bytes_->error);
    file_.commit();
}

void fillFrame(AVFrame& frame, const MovieFormat& format, const std::uint8_t* rgbx,
               std::ptrdiff_t bytesPerLine) {
    constexpr std::ptrdiff_t pixel = 4;
    for (std::ptrdiff_t y = 0; y < frame.height; ++y) {
        const std::uint8_t* from =
            rgbx + std::min<std::ptrdiff_t>(y, format.height - 1) * bytesPerLine;
        std::uint8_t* to =
            std::copy_n(from, format.width * pixel, frame.data[0] + y * frame.linesize[0]);
        for (int x = format.width; x < frame.width; ++x) {
            to = std::copy_n(to - pixel, pixel, to);
        }
    }
}

} // namespace polhode
