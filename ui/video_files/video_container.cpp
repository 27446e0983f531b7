#include "ui/video_files/video_container.h"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstring>
#include <span>
#include <utility>

namespace polhode {
namespace {

/// Each holds its own pictures. A playlist, which names other files, is not among them.
constexpr const char* knownContainers = "mov,matroska,avi,gif";
constexpr const char* notAVideo = "it is not an MP4, MOV, MKV, WebM, AVI or GIF file";
constexpr const char* cutShort = "the file is cut short, as if it was not copied to its end";

int readVideoBytes(void* owner, std::uint8_t* bytes, int count) {
    std::istream& in = *static_cast<std::istream*>(owner);
    in.clear();
    const auto got = static_cast<int>(in.read(reinterpret_cast<char*>(bytes), count).gcount());
    if (in.bad()) {
        return AVERROR(EIO);
    }
    return got > 0 ? got : AVERROR_EOF;
}

std::int64_t seekInVideo(void* owner, std::int64_t offset, int whence) {
    if (whence != SEEK_SET && whence != SEEK_END) {
        return AVERROR(ENOSYS);
    }
    std::istream& in = *static_cast<std::istream*>(owner);
    in.clear();
    return in.seekg(offset, whence == SEEK_SET ? std::ios::beg : std::ios::end)
               ? static_cast<std::int64_t>(in.tellg())
               : AVERROR(EIO);
}

int refuseOtherFiles(AVFormatContext*, AVIOContext**, const char*, int, AVDictionary**) {
    return AVERROR(EPERM);
}

const std::uint8_t* displayMatrixOf(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVCodecParameters& codec = *stream.codecpar;
    const AVPacketSideData* found = AV(av_packet_side_data_get)(
        codec.coded_side_data, codec.nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    return found != nullptr ? found->data : nullptr;
#else
    return AV(av_stream_get_side_data)(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr);
#endif
}

FrameIndex::KeyFrame timesOf(const AVPacket& packet) {
    return {packet.pts != AV_NOPTS_VALUE ? packet.pts : packet.dts,
            packet.dts != AV_NOPTS_VALUE ? packet.dts : packet.pts};
}

} // namespace

VideoContainer::VideoContainer(const std::filesystem::path& file) {
    std::error_code error;
    if (!is_regular_file(file, error)) {
        const bool remote = file.string().find("://") != std::string::npos;
        throw ffmpeg::Failure(remote  ? "only a file on this computer can be opened, not a URL"
                              : error ? error.message()
                                      : "it is not a file");
    }
    file_.open(file, std::ios::binary);
    if (!file_) {
        throw ffmpeg::Failure(std::generic_category().message(errno));
    }
    if (file_size(file, error) == 0) {
        throw ffmpeg::Failure("the file is empty");
    }
    open();
    chooseStream();
    const int entries = AV(avformat_index_get_entries_count)(stream_);
    const AVIndexEntry* last = AV(avformat_index_get_entry)(stream_, entries - 1);
    if (last != nullptr && std::cmp_greater(last->pos + last->size, file_size(file, error))) {
        throw ffmpeg::Failure(cutShort);
    }
}

void VideoContainer::open() {
    bytes_ = ffmpeg::newByteStream(static_cast<std::istream*>(&file_), readVideoBytes, nullptr,
                                   seekInVideo);
    const AVInputFormat* kind = nullptr;
    if (AV(av_probe_input_buffer2)(bytes_.get(), &kind, "", nullptr, 0, 0) < 0 ||
        AV(av_match_list)(kind->name, knownContainers, ',') <= 0) {
        throw ffmpeg::Failure(notAVideo);
    }
    AVFormatContext* opened = ffmpeg::allocated(AV(avformat_alloc_context)());
    opened->pb = bytes_.get();
    opened->io_open = refuseOtherFiles;
    if (AV(avformat_open_input)(&opened, "", kind, nullptr) < 0) {
        throw ffmpeg::Failure("its list of frames is missing or damaged, as when a recording or a "
                              "copy is cut short");
    }
    container_.reset(opened);
    // Only an MP4 or a MOV says how far its frames are out of order. A failure shows in decoding.
    if (AV(av_match_list)(kind->name, "mov", ',') <= 0) {
        AV(avformat_find_stream_info)(opened, nullptr);
    }
}

void VideoContainer::chooseStream() {
    const auto area = [](const AVStream* stream) {
        const AVCodecParameters& codec = *stream->codecpar;
        const bool video = codec.codec_type == AVMEDIA_TYPE_VIDEO &&
                           (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) == 0;
        return video ? std::int64_t{codec.width} * codec.height : -1;
    };
    const std::span streams(container_->streams, container_->nb_streams);
    const auto largest = std::ranges::max_element(streams, {}, area);
    if (largest == streams.end() || area(*largest) < 0) {
        throw ffmpeg::Failure("it holds no pictures");
    }
    stream_ = *largest;
    for (AVStream* stream : streams) {
        stream->discard = stream == stream_ ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    }
}

FrameOrientation VideoContainer::orientation() const {
    const auto* matrix = reinterpret_cast<const std::int32_t*>(displayMatrixOf(*stream_));
    if (matrix == nullptr) {
        return {};
    }
    // The stored point (x, y) is shown at (m0 x + m3 y, m1 x + m4 y).
    const bool transposed = std::llabs(matrix[1]) > std::llabs(matrix[0]);
    return {transposed, matrix[transposed ? 3 : 0] < 0, matrix[transposed ? 1 : 4] < 0};
}

double VideoContainer::captureRate() const {
    double rate = 0;
    if (const AVDictionaryEntry* tag =
            AV(av_dict_get)(container_->metadata, "com.android.capture.fps", nullptr, 0)) {
        std::from_chars(tag->value, tag->value + std::strlen(tag->value), rate);
    }
    return std::isfinite(rate) && rate > 0 ? rate : 0;
}

FrameIndex VideoContainer::index() {
    FrameIndex found;
    while (const AVPacket* packet = next()) {
        if ((packet->flags & AV_PKT_FLAG_CORRUPT) != 0) {
            throw ffmpeg::Failure(cutShort);
        }
        const FrameIndex::KeyFrame times = timesOf(*packet);
        found.counted = found.counted || packet->pts == AV_NOPTS_VALUE;
        if ((packet->flags & AV_PKT_FLAG_KEY) != 0) {
            found.keyFrames.push_back(times);
        }
        // What an edit list hides is decoded but not shown. What precedes every key frame is
        // neither.
        if ((packet->flags & AV_PKT_FLAG_DISCARD) == 0 && !found.keyFrames.empty()) {
            found.shown.push_back(times.shown);
        }
    }
    std::ranges::sort(found.shown);
    found.shown.erase(std::ranges::unique(found.shown).begin(), found.shown.end());
    if (found.shown.empty()) {
        throw ffmpeg::Failure("it holds no pictures");
    }
    return found;
}

const AVPacket* VideoContainer::next() {
    if (std::exchange(held_, false)) {
        return packet_.get();
    }
    for (;;) {
        AV(av_packet_unref)(packet_.get());
        const int status = AV(av_read_frame)(container_.get(), packet_.get());
        if (status == AVERROR_EOF) {
            return nullptr;
        }
        ffmpeg::check(status);
        if (packet_->stream_index == stream_->index && packet_->size > 0) {
            return packet_.get();
        }
    }
}

void VideoContainer::seek(const FrameIndex::KeyFrame& key) {
    // Containers differ in which time they seek by, and some land early, so the packet is looked
    // for from there on.
    for (const std::int64_t target : {key.shown, key.decoded, std::int64_t{0}}) {
        held_ = false;
        if (AV(av_seek_frame)(container_.get(), stream_->index, target, AVSEEK_FLAG_BACKWARD) < 0) {
            continue;
        }
        while (const AVPacket* packet = next()) {
            const std::int64_t shown = timesOf(*packet).shown;
            if ((packet->flags & AV_PKT_FLAG_KEY) != 0 && shown >= key.shown) {
                held_ = shown == key.shown;
                break;
            }
        }
        if (held_) {
            return;
        }
    }
    throw ffmpeg::Failure("its list of frames is damaged");
}

} // namespace polhode
