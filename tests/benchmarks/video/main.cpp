// Prints how fast 1080p is analysed, beside how fast it is only decoded. The argument is the number
// of frames.
#include "tests/support/clips.h"
#include "tests/support/processor_time.h"
#include "ui/video_analysis/point/point_tracker.h"
#include "ui/video_analysis/spin/spin_meter.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

namespace polhode::test {
namespace {

constexpr int tableRows = 1080;

/// A top on a tiled floor, and a ball that circles it. The floor is drawn once, with several
/// patterns of noise.
void filmTable(const std::filesystem::path& file, const TopClip& top,
               const std::function<Vec2(int)>& ballAt) {
    constexpr int noisePatterns = 7;
    const int width = top.format.width;
    Random random{1};
    std::vector<std::uint8_t> pixels;
    const auto paint = [&](int x, int y, const Rgb& colour) {
        const double noise = 5 * random.uniform();
        for (int c = 0; c < 3; ++c) {
            pixels[4 * (y * width + x) + c] =
                static_cast<std::uint8_t>(std::min(colour[c] + noise, 255.0));
        }
    };
    std::vector<std::vector<std::uint8_t>> floors;
    for (int i = 0; i < noisePatterns; ++i) {
        pixels.assign(std::size_t{4} * width * tableRows, 0);
        for (int k = 0; k < width * tableRows; ++k) {
            const int row = k / width;
            paint(k % width, row, tiledFloor(Vec2(k % width, row) / 4));
        }
        floors.push_back(pixels);
    }
    const auto paintDisc = [&](const Vec2& centre, double radius, const auto& shade) {
        const Eigen::Array2i low = (centre.array() - radius).cast<int>();
        for (int y = low.y(); y <= centre.y() + radius; ++y) {
            for (int x = low.x(); x <= centre.x() + radius; ++x) {
                if (const Vec2 offset = Vec2(x + 0.5, y + 0.5) - centre; offset.norm() < radius) {
                    paint(x, y, shade(offset));
                }
            }
        }
    };
    MovieWriter writer(file, top.format);
    for (int frame = 0; frame < top.frames; ++frame) {
        pixels = floors[frame % noisePatterns];
        paintDisc(top.centreAt(frame), top.radius,
                  [&](const Vec2& offset) { return top.faceAt(frame, offset); });
        paintDisc(ballAt(frame), 18, [](const Vec2&) { return Rgb(240, 140, 40); });
        writer.add(pixels.data(), std::ptrdiff_t{4} * width);
    }
    writer.finish();
}

void benchmarkVideo(const std::filesystem::path& file, int frames) {
    const TopClip top{.format = {1920, tableRows, 240},
                      .frames = frames,
                      .radius = 170,
                      .startSpin = 800,
                      .endSpin = 300,
                      .exposure = 5e-4};
    const auto ballAt = [](int frame) -> Vec2 {
        return Vec2(960, 540) + Eigen::Rotation2Dd(frame / 80.0) * Vec2(450, 0);
    };
    filmTable(file, top, ballAt);
    fmt::print("{} frames of H.264, {:.0f} kB each\n", frames,
               static_cast<double>(file_size(file)) / 1000 / frames);
    double decoding = 0;
    const auto time = [&](const char* name,
                          const std::function<std::ptrdiff_t(VideoReader&)>& work) {
        const double start = processorSeconds();
        VideoReader video(file);
        const std::ptrdiff_t done = work(video);
        const double seconds = processorSeconds() - start;
        decoding = decoding > 0 ? decoding : seconds;
        fmt::print("{:8} {:6} frames {:6.2f} ms each {:4.0f}% of decoding's speed\n", name, done,
                   1000 * seconds / frames, 100 * decoding / seconds);
    };
    time("decode", [&](VideoReader& video) {
        for (int frame = 0; frame < frames; ++frame) {
            video.frame(frame);
        }
        return frames;
    });
    time("spin", [&](VideoReader& video) {
        const vision::SpinRequest request{{0, frames - 1}, {top.centreAt(0), top.radius}};
        return std::ranges::count(measureSpin(video, request, video.times()).frames,
                                  vision::SpinGap::None, &vision::SpinFrame::gap);
    });
    time("track", [&](VideoReader& video) {
        return frames -
               std::ranges::count(vision::trackPoint(video, {{0, frames - 1}, ballAt(0), 50}),
                                  false, &std::optional<Vec2>::has_value);
    });
}

} // namespace
} // namespace polhode::test

int main(int argc, char** argv) {
    const std::filesystem::path file = std::filesystem::temp_directory_path() /
                                       fmt::format("polhode-benchmark-{}.mp4", ::getpid());
    int status = EXIT_SUCCESS;
    try {
        polhode::test::benchmarkVideo(file, argc > 1 ? std::stoi(argv[1]) : 2400);
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        status = EXIT_FAILURE;
    }
    std::filesystem::remove(file);
    return status;
}
