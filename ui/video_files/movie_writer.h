#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>

namespace polhode {

struct MovieFormat {
    int width = 0;
    int height = 0;
    double framesPerSecond = 0;
};

inline constexpr int mostMovieSide = 8192;
inline constexpr double leastMovieRate = 0.01;
inline constexpr double mostMovieRate = 100'000;
/// Players slow a GIF down if a frame lasts less than two hundredths of a second.
inline constexpr double mostGifRate = 50;

class MovieEncoder;

/// Writes an MP4 or a GIF, as the file's suffix says. The file appears at `finish`, and until then
/// an older one is left as it is. An MP4 needs an even width and height, so an odd one gains a copy
/// of its last column or row.
///
/// A bad suffix or format throws `InputError`, and other failures `std::runtime_error`. Both name
/// the file.
class MovieWriter {
public:
    MovieWriter(const std::filesystem::path& file, const MovieFormat& format);
    ~MovieWriter();

    /// Each pixel is a byte of red, of green and of blue, and one that is not read.
    void add(const std::uint8_t* rgbx, std::ptrdiff_t bytesPerLine);
    void finish();

private:
    template <class Action>
    void attempt(const Action& action);

    std::filesystem::path file_;
    std::unique_ptr<MovieEncoder> encoder_; ///< null after `finish` or a failure
    bool empty_ = true;
};

} // namespace polhode
