#include "ui/video_analysis/clip.h"

#include "physics/core/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode::vision {

std::string describeFrames(const FrameRange& frames) {
    return frames.count() == 1 ? fmt::format("frame {}", frames.first)
                               : fmt::format("frames {} to {}", frames.first, frames.last);
}

bool isSlowedDown(const VideoReader& video) {
    constexpr double leastSlowing = 1.5;
    return isFrameRate(video.captureRate()) &&
           video.captureRate() * video.times().back() > leastSlowing * video.frameCount();
}

std::vector<double> frameTimes(const VideoReader& video, double trueRate) {
    std::vector<double> times = video.times();
    for (std::size_t k = 0; trueRate > 0 && k < times.size(); ++k) {
        times[k] = static_cast<double>(k) / trueRate;
    }
    return times;
}

void requireInVideo(const VideoReader& video, const FrameRange& frames, const Vec2& place) {
    const auto refuse = [&](const std::string& cause) {
        throw InputError(video.file().string(), cause);
    };
    for (const int frame : {frames.first, frames.last}) {
        if (frame < 0 || frame >= video.frameCount()) {
            refuse(fmt::format("there is no frame {}: they go from 0 to {}", frame,
                               video.frameCount() - 1));
        }
    }
    if (frames.last < frames.first) {
        refuse(fmt::format("the last frame, {}, comes before the first, {}", frames.last,
                           frames.first));
    }
    if (!Eigen::AlignedBox2d(Vec2::Zero(), Vec2(video.width(), video.height())).contains(place)) {
        refuse(fmt::format("{}, {} is outside the picture, which is {} by {} pixels", place.x(),
                           place.y(), video.width(), video.height()));
    }
}

Vec2 PictureAxes::toWorld(const Vec2& pixel) const {
    const Vec2 upright(pixel.x() - origin.x(), origin.y() - pixel.y());
    return planeRotation(-turn) * upright * metresPerPixel;
}

Vec2 PictureAxes::toPixel(const Vec2& world) const {
    const Vec2 upright = planeRotation(turn) * world / metresPerPixel;
    return {origin.x() + upright.x(), origin.y() - upright.y()};
}

LocalMotion fitMotion(std::span<const double> times, std::span<const double> values, double at) {
    const double span = times.back() - times.front();
    if (times.size() < 3) {
        const double rate = span > 0 ? (values.back() - values.front()) / span : 0;
        return {values.front() + rate * (at - times.front()), rate};
    }
    // The chord is taken out first, so that the sums keep their digits however far the angle is.
    const double slope = (values.back() - values.front()) / span;
    const double base = values.front() + slope * (at - times.front());
    std::array<double, 5> powers{};
    Vec3 moments = Vec3::Zero();
    double squares = 0;
    for (std::size_t i = 0; i < times.size(); ++i) {
        const double x = (times[i] - at) / span;
        const double y = values[i] - base - slope * (times[i] - at);
        double power = 1;
        for (double& sum : powers) {
            sum += power;
            power *= x;
        }
        moments += Vec3(y, y * x, y * x * x);
        squares += y * y;
    }
    const Mat3 normal = Mat3::NullaryExpr(
        [&](Eigen::Index row, Eigen::Index column) { return powers[row + column]; });
    const Vec3 fit = normal.inverse() * moments;
    return {base + fit[0], slope + fit[1] / span, 2 * fit[2] / square(span),
            std::sqrt(std::max(0.0, squares - fit.dot(moments)) / powers[0])};
}

double medianOf(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

FrameRange windowAbout(int frame, int count, const FrameRange& range) {
    count = std::min(count, range.count());
    const int first = std::clamp(frame - count / 2, range.first, range.last - count + 1);
    return {first, first + count - 1};
}

std::vector<FrameRange> stretchesWhere(int count, const std::function<bool(int)>& holds) {
    std::vector<FrameRange> found;
    for (int k = 0; k < count; ++k) {
        if (!holds(k)) {
            continue;
        }
        if (found.empty() || found.back().last != k - 1) {
            found.push_back({k, k});
        }
        found.back().last = k;
    }
    return found;
}

} // namespace polhode::vision
