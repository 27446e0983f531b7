#pragma once

#include "physics/io/atomic_file.h"
#include "ui/video_files/ffmpeg.h"
#include "ui/video_files/movie_writer.h"

namespace polhode {

/// What `MovieWriter` does for one kind of file. It throws `ffmpeg::Failure`.
class MovieEncoder {
public:
    virtual ~MovieEncoder() = default;
    virtual void add(const std::uint8_t* rgbx, std::ptrdiff_t bytesPerLine) = 0;
    virtual void finish() = 0;
};

std::unique_ptr<MovieEncoder> mp4Encoder(const std::filesystem::path& file,
                                         const MovieFormat& format);
std::unique_ptr<MovieEncoder> gifEncoder(const std::filesystem::path& file,
                                         const MovieFormat& format);

/// A codec, and the container and the file that its packets go to.
class MovieOutput {
public:
    MovieOutput(const std::filesystem::path& file, const char* container, const char* codec);

    /// To be set up before `start`.
    AVCodecContext& codec() { return *codec_; }
    AVFormatContext& container() { return *container_; }

    void start();
    void write(const AVFrame* frame);
    void commit();

private:
    AtomicFile file_;
    ffmpeg::Owned<AVIOContext> bytes_;
    ffmpeg::Owned<AVFormatContext> container_;
    ffmpeg::Owned<AVCodecContext> codec_;
    ffmpeg::Owned<AVPacket> packet_ = ffmpeg::newPacket();
};

/// Copies a picture into a frame of four bytes a pixel, and repeats its edges to fill the frame.
void fillFrame(AVFrame& frame, const MovieFormat& format, const std::uint8_t* rgbx,
               std::ptrdiff_t bytesPerLine);

} // namespace polhode
