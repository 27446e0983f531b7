#pragma once

#include "ui/video_files/ffmpeg.h"
#include "ui/video_files/video_frame.h"

#include <filesystem>
#include <fstream>
#include <vector>

namespace polhode {

/// Where the frames of a video are. Times are in the stream's own ticks.
struct FrameIndex {
    /// A packet that decoding can start from.
    struct KeyFrame {
        std::int64_t shown;
        std::int64_t decoded;
    };
    std::vector<std::int64_t> shown; ///< ascending
    std::vector<KeyFrame> keyFrames;
    /// The file says only in what order to decode, as an AVI does, so frames have to be counted.
    bool counted = false;
};

/// The packets of the video stream of a local file. It throws `ffmpeg::Failure`.
class VideoContainer {
public:
    explicit VideoContainer(const std::filesystem::path& file);

    const AVStream& stream() const { return *stream_; }
    FrameOrientation orientation() const;
    /// The rate that the camera says it filmed at, or 0.
    double captureRate() const;

    /// Reads through the whole file, without decoding it.
    FrameIndex index();

    /// Null at the end. It is good until the next call.
    const AVPacket* next();
    void seek(const FrameIndex::KeyFrame& key);

private:
    void open();
    void chooseStream();

    std::ifstream file_;
    ffmpeg::Owned<AVIOContext> bytes_;
    ffmpeg::Owned<AVFormatContext> container_;
    ffmpeg::Owned<AVPacket> packet_ = ffmpeg::newPacket();
    AVStream* stream_ = nullptr;
    bool held_ = false; ///< `packet_` is yet to be handed out
};

} // namespace polhode
