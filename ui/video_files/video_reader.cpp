#include "ui/video_files/video_reader.h"

#include "physics/core/error.h"
#include "physics/core/invariant.h"
#include "physics/core/parallel.h"
#include "physics/core/text.h"
#include "ui/video_files/video_container.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace polhode {
namespace {

/// Each thread holds frames of its own, so more would only cost memory.
constexpr int mostDecodingThreads = 8;
/// Twice the pixels of 8K.
constexpr std::int64_t mostVideoPixels = std::int64_t{8192} * 8192;

ffmpeg::Owned<AVCodecContext> openDecoder(const AVStream& stream) {
    const AVCodecID id = stream.codecpar->codec_id;
    const AVCodec* kind = AV(avcodec_find_decoder)(id);
    if (kind == nullptr) {
        throw ffmpeg::Failure(
            fmt::format("FFmpeg has no decoder for its pictures ({})", AV(avcodec_get_name)(id)));
    }
    ffmpeg::Owned<AVCodecContext> codec(ffmpeg::allocated(AV(avcodec_alloc_context3)(kind)));
    ffmpeg::check(AV(avcodec_parameters_to_context)(codec.get(), stream.codecpar));
    codec->pkt_timebase = stream.time_base;
    codec->thread_count = std::min(coreCount(), mostDecodingThreads);
    codec->max_pixels = mostVideoPixels;
    codec->flags |= AV_CODEC_FLAG_BITEXACT; // the same pixels on every processor
    ffmpeg::check(AV(avcodec_open2)(codec.get(), nullptr, nullptr));
    return codec;
}

const FrameIndex::KeyFrame& keyFrameOf(const FrameIndex& index, int number) {
    const auto after = std::ranges::upper_bound(index.keyFrames, index.shown[number], {},
                                                &FrameIndex::KeyFrame::shown);
    return after == index.keyFrames.begin() ? *after : after[-1];
}

int framesBefore(const FrameIndex& index, std::int64_t time) {
    return static_cast<int>(std::ranges::lower_bound(index.shown, time) - index.shown.begin());
}

} // namespace

struct VideoReader::Contents {
    std::filesystem::path file;
    FrameIndex index;
    std::vector<double> times;
    int width = 0;
    int height = 0;
    double captureRate = 0;
};

class VideoReader::Decoder {
public:
    explicit Decoder(const std::filesystem::path& file)
        : container(file), codec_(openDecoder(container.stream())) {}

    /// A frame that follows the first key frame in the file may be shown before it. Whether it can
    /// be decoded, or needs what was cut away, shows only by trying.
    FrameIndex index() {
        FrameIndex found = container.index();
        if (const std::int64_t key = found.keyFrames.front().shown;
            found.shown.front() < key && found.shown.back() >= key) {
            container.seek(found.keyFrames.front());
            const ffmpeg::Owned<AVFrame> first = next();
            std::erase_if(found.shown, [&](std::int64_t shown) {
                return shown < (first ? std::min(first->pts, key) : key);
            });
        }
        return found;
    }

    VideoFrame decode(const FrameIndex& index, int number) {
        if (current_ && number == number_) {
            return current_;
        }
        const FrameIndex::KeyFrame& key = keyFrameOf(index, number);
        if (!current_ || number < number_ ||
            std::min(framesBefore(index, key.shown), number) > number_ + 1) {
            container.seek(key);
            AV(avcodec_flush_buffers)(codec_.get());
            number_ = framesBefore(index, key.shown) - 1;
        }
        for (;;) {
            ffmpeg::Owned<AVFrame> frame = next();
            const bool early =
                frame && (index.counted ? ++number_ < number : frame->pts < index.shown[number]);
            if (early) {
                continue;
            }
            if (!frame || (!index.counted && frame->pts != index.shown[number]) ||
                frame->decode_error_flags != 0 || (frame->flags & AV_FRAME_FLAG_CORRUPT) != 0) {
                throw ffmpeg::Failure(fmt::format("frame {} is damaged", number));
            }
            number_ = number;
            current_ = VideoFrame(std::move(frame), container.orientation());
            return current_;
        }
    }

    VideoContainer container;

private:
    /// Null at the end. A packet that cannot be decoded shows as a frame that is missing.
    ffmpeg::Owned<AVFrame> next() {
        ffmpeg::Owned<AVFrame> frame = ffmpeg::newFrame();
        for (;;) {
            const int status = AV(avcodec_receive_frame)(codec_.get(), frame.get());
            if (status >= 0) {
                return frame;
            }
            if (status == AVERROR_EOF ||
                AV(avcodec_send_packet)(codec_.get(), container.next()) == AVERROR_EOF) {
                return {};
            }
        }
    }

    ffmpeg::Owned<AVCodecContext> codec_;
    VideoFrame current_;
    int number_ = -1;
};

bool isVideoFile(const std::filesystem::path& file) {
    return std::ranges::any_of(
        std::array{".mp4", ".mov", ".m4v", ".3gp", ".mkv", ".webm", ".avi", ".gif"},
        [&](const char* suffix) { return inLowerCase(file.extension().string()) == suffix; });
}

VideoReader::VideoReader(const std::filesystem::path& file) try
    : decoder_(std::make_unique<Decoder>(file)) {
    Contents contents{file, decoder_->index()};
    const AVRational tick = decoder_->container.stream().time_base;
    for (const std::int64_t shown : contents.index.shown) {
        const double ticks =
            static_cast<double>(shown) - static_cast<double>(contents.index.shown.front());
        contents.times.push_back(ticks * tick.num / tick.den);
    }
    const VideoFrame first = decoder_->decode(contents.index, 0);
    contents.width = first.width();
    contents.height = first.height();
    contents.captureRate = decoder_->container.captureRate();
    contents_ = std::make_shared<const Contents>(std::move(contents));
} catch (const ffmpeg::Failure& failure) {
    throw InputError(file.string(), std::string("cannot read the video: ") + failure.what());
}

VideoReader::VideoReader(const VideoReader& other) : contents_(other.contents_) {}

VideoReader::~VideoReader() = default;

const std::filesystem::path& VideoReader::file() const {
    return contents_->file;
}

int VideoReader::width() const {
    return contents_->width;
}

int VideoReader::height() const {
    return contents_->height;
}

const std::vector<double>& VideoReader::times() const {
    return contents_->times;
}

double VideoReader::captureRate() const {
    return contents_->captureRate;
}

VideoFrame VideoReader::frame(int number) {
    require(number >= 0 && number < frameCount(), "the frame is in the video");
    try {
        if (!decoder_) {
            decoder_ = std::make_unique<Decoder>(file());
        }
        return decoder_->decode(contents_->index, number);
    } catch (const ffmpeg::Failure& failure) {
        decoder_.reset();
        throw InputError(file().string(), std::string("cannot read the video: ") + failure.what());
    }
}

int VideoReader::keyFrameBefore(int number) const {
    const FrameIndex& index = contents_->index;
    const std::int64_t shown = keyFrameOf(index, number).shown;
    return shown < index.shown.front() ? -1 : std::min(framesBefore(index, shown), number);
}

} // namespace polhode
