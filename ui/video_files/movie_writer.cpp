#include "ui/video_files/movie_writer.h"

#include "physics/core/error.h"
#include "physics/core/invariant.h"
#include "ui/video_files/movie_encoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace polhode {

template <class Action>
void MovieWriter::attempt(const Action& action) {
    try {
        action();
    } catch (const ffmpeg::Failure& failure) {
        encoder_.reset();
        throw std::runtime_error(
            fmt::format("{}: cannot write: {}", file_.string(), failure.what()));
    } catch (...) {
        encoder_.reset();
        throw;
    }
}

MovieWriter::MovieWriter(const std::filesystem::path& file, const MovieFormat& format)
    : file_(file) {
    std::string suffix = file.extension().string();
    std::ranges::transform(suffix, suffix.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    const bool gif = suffix == ".gif";
    if (!gif && suffix != ".mp4") {
        throw InputError(file.string(), "a movie's name must end in .mp4 or .gif");
    }
    const auto [shorter, longer] = std::minmax(format.width, format.height);
    if (shorter < 1 || longer > mostMovieSide) {
        throw InputError(file.string(),
                         fmt::format("a movie's sides must be from 1 to {} pixels", mostMovieSide));
    }
    const double mostRate = gif ? mostGifRate : mostMovieRate;
    const bool playable =
        format.framesPerSecond >= leastMovieRate && format.framesPerSecond <= mostRate;
    if (!playable) {
        throw InputError(file.string(),
                         fmt::format("{} must have from {} to {} frames a second",
                                     gif ? "a GIF" : "an MP4", leastMovieRate, mostRate));
    }
    attempt([&] { encoder_ = gif ? gifEncoder(file, format) : mp4Encoder(file, format); });
}

MovieWriter::~MovieWriter() = default;

void MovieWriter::add(const std::uint8_t* rgbx, std::ptrdiff_t bytesPerLine) {
    require(encoder_ != nullptr, "the movie is still open");
    attempt([&] { encoder_->add(rgbx, bytesPerLine); });
    empty_ = false;
}

void MovieWriter::finish() {
    require(encoder_ != nullptr, "the movie is still open");
    attempt([&] {
        if (empty_) {
            throw InputError(file_.string(), "a movie needs at least one frame");
        }
        encoder_->finish();
    });
    encoder_.reset();
}

} // namespace polhode
