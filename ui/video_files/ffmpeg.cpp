#include "ui/video_files/ffmpeg.h"

#include "physics/system/system.h"

#include <array>

namespace polhode::ffmpeg {
namespace {

struct Library {
    const char* stem;
    int version;
};

/// In the order of their cost, so that no more are loaded than a call needs.
constexpr std::array<Library, 5> libraries{{{"avutil", LIBAVUTIL_VERSION_MAJOR},
                                            {"swscale", LIBSWSCALE_VERSION_MAJOR},
                                            {"avcodec", LIBAVCODEC_VERSION_MAJOR},
                                            {"avformat", LIBAVFORMAT_VERSION_MAJOR},
                                            {"avfilter", LIBAVFILTER_VERSION_MAJOR}}};

void* lookUp(const char* function) {
    try {
        for (const auto& [stem, version] : libraries) {
            if (void* address = os::findFunction(os::loadLibrary(stem, version), function)) {
                return address;
            }
        }
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(std::string("video needs FFmpeg's libraries: ") + error.what());
    }
    throw std::runtime_error(std::string("FFmpeg's libraries lack ") + function);
}

} // namespace

void* find(const char* function) {
    // Failures are reported by their status, so the log would only repeat them.
    reinterpret_cast<decltype(&av_log_set_level)>(lookUp("av_log_set_level"))(AV_LOG_QUIET);
    return lookUp(function);
}

std::string describe(int status) {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    AV(av_strerror)(status, text.data(), text.size());
    return text.data();
}

void check(int status) {
    if (status < 0) {
        throw Failure(describe(status));
    }
}

void Free::operator()(AVFrame* frame) const {
    AV(av_frame_free)(&frame);
}

void Free::operator()(AVPacket* packet) const {
    AV(av_packet_free)(&packet);
}

void Free::operator()(AVCodecContext* codec) const {
    AV(avcodec_free_context)(&codec);
}

void Free::operator()(AVFormatContext* container) const {
    if (container->iformat != nullptr) {
        AV(avformat_close_input)(&container);
    } else {
        AV(avformat_free_context)(container);
    }
}

void Free::operator()(AVIOContext* bytes) const {
    AV(av_free)(bytes->buffer);
    AV(avio_context_free)(&bytes);
}

void Free::operator()(AVFilterGraph* graph) const {
    AV(avfilter_graph_free)(&graph);
}

void Free::operator()(SwsContext* scaler) const {
    AV(sws_freeContext)(scaler);
}

Owned<AVFrame> newFrame() {
    return Owned<AVFrame>(allocated(AV(av_frame_alloc)()));
}

Owned<AVFrame> newFrame(int width, int height, AVPixelFormat format) {
    Owned<AVFrame> frame = newFrame();
    frame->width = width;
    frame->height = height;
    frame->format = format;
    check(AV(av_frame_get_buffer)(frame.get(), 0));
    return frame;
}

Owned<AVPacket> newPacket() {
    return Owned<AVPacket>(allocated(AV(av_packet_alloc)()));
}

Owned<AVIOContext> newByteStream(void* owner, Read read, Write write, Seek seek) {
    constexpr int bufferBytes = 1 << 16;
    auto* buffer = static_cast<std::uint8_t*>(allocated(AV(av_malloc)(bufferBytes)));
    return Owned<AVIOContext>(allocated(AV(avio_alloc_context)(
        buffer, bufferBytes, write != nullptr ? 1 : 0, owner, read, write, seek)));
}

} // namespace polhode::ffmpeg
