#pragma once

#include "ui/video_files/video_frame.h"

#include <filesystem>
#include <vector>

namespace polhode {

/// Whether the file's suffix is that of a video.
bool isVideoFile(const std::filesystem::path& file);

/// The frames of a local video file, numbered from 0 as a player shows them: turned by the file's
/// rotation tag, and with its edit list applied. It decodes as it is asked, so its memory does not
/// depend on the length. Every failure throws an `InputError` that names the file.
class VideoReader {
public:
    explicit VideoReader(const std::filesystem::path& file);
    /// Opens the same file again, without reading it through. Any thread may do this.
    VideoReader(const VideoReader& other);
    VideoReader& operator=(const VideoReader&) = delete;
    ~VideoReader();

    const std::filesystem::path& file() const;
    int width() const;
    int height() const;
    int frameCount() const { return static_cast<int>(times().size()); }
    /// The file's own time of each frame, in seconds from frame 0.
    const std::vector<double>& times() const;
    /// The rate that the camera says it filmed at, or 0 if it does not say.
    double captureRate() const;

    /// Quickest for the next frame. Any other is decoded from the key frame before it.
    VideoFrame frame(int number);
    /// The latest frame, up to this one, that is decoded without any other. It is negative if an
    /// edit list hides that frame.
    int keyFrameBefore(int number) const;

private:
    struct Contents;
    class Decoder;

    std::shared_ptr<const Contents> contents_;
    std::unique_ptr<Decoder> decoder_; ///< made when it is needed
};

} // namespace polhode
