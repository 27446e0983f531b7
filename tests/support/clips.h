#pragma once

#include "physics/core/math.h"
#include "physics/core/random.h"
#include "ui/video_files/movie_writer.h"

#include <functional>
#include <vector>

namespace polhode::test {

using Rgb = Eigen::Array3d;

/// The colour at the centre of a pixel in a frame.
using Shader = std::function<Rgb(int frame, const Vec2& pixel)>;

/// With the noise of a sensor.
inline void film(const std::filesystem::path& file, const MovieFormat& format, int frames,
                 const Shader& shade) {
    MovieWriter writer(file, format);
    Random random{1};
    std::vector<std::uint8_t> pixels;
    for (int frame = 0; frame < frames; ++frame) {
        pixels.clear();
        for (int y = 0; y < format.height; ++y) {
            for (int x = 0; x < format.width; ++x) {
                const Rgb colour = shade(frame, Vec2(x + 0.5, y + 0.5)) + 8 * random.uniform() - 4;
                for (const double part : {colour[0], colour[1], colour[2], 255.0}) {
                    pixels.push_back(static_cast<std::uint8_t>(std::clamp(part, 0.0, 255.0)));
                }
            }
        }
        writer.add(pixels.data(), std::ptrdiff_t{4} * format.width);
    }
    writer.finish();
}

inline Rgb tiledFloor(const Vec2& pixel) {
    const auto tile = static_cast<unsigned>(static_cast<int>(pixel.x() / 9) * 37 +
                                            static_cast<int>(pixel.y() / 9) * 101);
    return Rgb(50, 55, 60) + tile * tile % 31;
}

/// One colour over another, where the distance inside an edge is positive.
inline Rgb covered(const Rgb& under, const Rgb& over, double inside) {
    return under + std::clamp(inside + 0.5, 0.0, 1.0) * (over - under);
}

/// A top that wanders under a lamp and slows evenly, as a phone would see it.
struct TopClip {
    MovieFormat format{96, 96, 240};
    int frames = 240;
    double radius = 30;
    double startSpin = 500; ///< rad/s, counter-clockwise
    double endSpin = 100;
    int restFrames = 0; ///< at the end, which then keep `endSpin`
    int blades = 1;     ///< 0 for an unmarked face
    double exposure = 1e-5;
    double readout = 0; ///< the time from the first row to the last
    double squash = 1;  ///< of a slanting view
    double stem = 0;    ///< how far a precessing stem leans out, in radii
    std::pair<int, int> hidden{0, 0};

    double slowing() const {
        return (startSpin - endSpin) * format.framesPerSecond / (frames - restFrames);
    }
    double slowingTime(int frame) const {
        return std::min(frame, frames - restFrames) / format.framesPerSecond;
    }
    double spinAt(int frame) const { return startSpin - slowing() * slowingTime(frame); }
    double angleAt(int frame) const {
        const double time = slowingTime(frame);
        return (startSpin + spinAt(frame)) / 2 * time +
               endSpin * (frame / format.framesPerSecond - time);
    }
    Vec2 centreAt(int frame) const {
        return Vec2(format.width, format.height) / 2 +
               0.35 * radius * Vec2(std::sin(frame / 31.0), std::sin(frame / 47.0));
    }

    /// The share of an exposure, which sweeps this angle, in which a mark covers the angle.
    double coverage(double angle, double sweep, double width) const {
        const double period = 2 * pi / blades;
        const auto upTo = [&](double end) {
            const double whole = std::floor(end / period);
            return whole * width + std::min(end - whole * period, width);
        };
        return (upTo(angle + sweep / 2) - upTo(angle - sweep / 2)) / sweep;
    }

    Rgb faceAt(int frame, const Vec2& offset) const {
        Rgb colour(175, 175, 170);
        const double ring = offset.norm() / radius;
        if (blades > 0 && ring > 0.3 && ring < 0.88) {
            const double late = readout * offset.y() / format.height;
            const double angle =
                std::atan2(-offset.y(), offset.x()) - angleAt(frame) - spinAt(frame) * late;
            const double sweep = std::max(std::abs(spinAt(frame)) * exposure, 1 / offset.norm());
            colour += ring < 0.6 ? (Rgb(30, 60, 200) - colour) * coverage(angle, sweep, 0.8)
                                 : (Rgb(40, 30, 20) - colour) * coverage(angle + 0.6, sweep, 0.35);
        }
        const Vec2 lean = Eigen::Rotation2Dd(9 * frame / format.framesPerSecond) * Vec2::UnitX();
        const Vec2 onStem = lean * std::clamp(offset.dot(lean), 0.0, stem * radius);
        colour = covered(colour, Rgb(60, 60, 60), radius / 9 - (offset - onStem).norm());
        return colour + 60 / (1 + (offset / radius + Vec2(0.3, 0.4)).squaredNorm() * 40);
    }

    Rgb shade(int frame, const Vec2& pixel) const {
        if (frame >= hidden.first && frame < hidden.second) {
            return {200, 150, 120};
        }
        const Vec2 offset = (pixel - centreAt(frame)).cwiseQuotient(Vec2(1, squash));
        const double inside = radius - offset.norm();
        return inside < -1 ? tiledFloor(pixel)
                           : covered(tiledFloor(pixel), faceAt(frame, offset), inside);
    }

    void write(const std::filesystem::path& file) const {
        film(file, format, frames,
             [this](int frame, const Vec2& pixel) { return shade(frame, pixel); });
    }
};

/// A ball that is thrown over a tiled wall, and may pass behind a post.
struct ThrowClip {
    MovieFormat format{240, 160, 60};
    int frames = 48;
    double pixelsPerMetre = 100;
    Vec2 origin{20, 140}; ///< where it starts, in pixels
    Vec2 velocity{2.5, 4.2};
    double gravity = 9.81;
    double radius = 6;
    std::pair<double, double> post{0, 0};

    Vec2 placeAt(int frame) const {
        const double time = frame / format.framesPerSecond;
        return origin +
               pixelsPerMetre * time * Vec2(velocity.x(), gravity * time / 2 - velocity.y());
    }

    Rgb shade(int frame, const Vec2& pixel) const {
        if (pixel.x() > post.first && pixel.x() < post.second) {
            return {120, 110, 90};
        }
        return covered(tiledFloor(pixel), Rgb(240, 140, 40),
                       radius - (pixel - placeAt(frame)).norm());
    }

    void write(const std::filesystem::path& file) const {
        film(file, format, frames,
             [this](int frame, const Vec2& pixel) { return shade(frame, pixel); });
    }
};

} // namespace polhode::test
