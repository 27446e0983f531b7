#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
#include <libavfilter/version.h>
#include <libavformat/avformat.h>
#include <libavutil/avstring.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

#include <memory>
#include <new>
#include <stdexcept>
#include <string>

/// One of FFmpeg's functions. Its libraries take five times as long to load as the rest of the
/// command line, so they are loaded at the first call instead of being linked.
#define AV(name)                                                                                   \
    ([] {                                                                                          \
        static const auto function =                                                               \
            reinterpret_cast<decltype(&::name)>(polhode::ffmpeg::find(#name));                     \
        return function;                                                                           \
    }())

namespace polhode::ffmpeg {

/// Throws `std::runtime_error` if the libraries are not installed.
void* find(const char* function);

/// FFmpeg's own words for a status.
std::string describe(int status);

/// A call has failed. It does not name the file.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws a `Failure` if the status is one.
void check(int status);

template <class Object>
Object* allocated(Object* object) {
    if (object == nullptr) {
        throw std::bad_alloc();
    }
    return object;
}

struct Free {
    void operator()(AVFrame* frame) const;
    void operator()(AVPacket* packet) const;
    void operator()(AVCodecContext* codec) const;
    void operator()(AVFormatContext* container) const;
    void operator()(AVIOContext* bytes) const;
    void operator()(AVFilterGraph* graph) const;
    void operator()(SwsContext* scaler) const;
};

template <class Object>
using Owned = std::unique_ptr<Object, Free>;

Owned<AVFrame> newFrame();
Owned<AVFrame> newFrame(int width, int height, AVPixelFormat format);
Owned<AVPacket> newPacket();

using Read = decltype(AVIOContext::read_packet);
using Write = decltype(AVIOContext::write_packet); ///< FFmpeg 7 made its bytes const
using Seek = std::int64_t (*)(void* owner, std::int64_t offset, int whence);

/// FFmpeg is only ever handed bytes, and never a name, which it might take for a URL.
Owned<AVIOContext> newByteStream(void* owner, Read read, Write write, Seek seek);

} // namespace polhode::ffmpeg
