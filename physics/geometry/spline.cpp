#include "physics/geometry/spline.h"

#include "physics/geometry/memo.h"

#include <algorithm>
#include <utility>

namespace polhode {

namespace {

constexpr int samplesPerSpan = 16;
constexpr int mostFootSteps = 12;
/// Of the curve's length.
constexpr double splineTolerance = 1e-14;

} // namespace

Spline::Spline(std::span<const Vec2> points)
    : points_(points.begin(), points.end()), bends_(points.size(), Vec2::Zero()), knots_{0} {
    const std::size_t last = points.size() - 1;
    for (std::size_t i = 0; i < last; ++i) {
        knots_.push_back(knots_.back() + (points[i + 1] - points[i]).norm());
    }
    // h[i-1] M[i-1] + 2 (h[i-1] + h[i]) M[i] + h[i] M[i+1] = 6 (slope[i] - slope[i-1]), by Thomas's
    // algorithm.
    std::vector<double> upper(points.size(), 0);
    for (std::size_t i = 1; i < last; ++i) {
        const double before = knots_[i] - knots_[i - 1];
        const double after = knots_[i + 1] - knots_[i];
        const Vec2 turn =
            (points[i + 1] - points[i]) / after - (points[i] - points[i - 1]) / before;
        const double pivot = 2 * (before + after) - before * upper[i - 1];
        upper[i] = after / pivot;
        bends_[i] = (6 * turn - before * bends_[i - 1]) / pivot;
    }
    for (std::size_t i = last - 1; i > 0; --i) {
        bends_[i] -= upper[i] * bends_[i + 1];
    }
    for (std::size_t i = 0; i < last; ++i) {
        for (int k = 0; k < samplesPerSpan; ++k) {
            sampleParameters_.push_back(
                std::lerp(knots_[i], knots_[i + 1], static_cast<double>(k) / samplesPerSpan));
        }
    }
    sampleParameters_.push_back(knots_.back());
    for (const double parameter : sampleParameters_) {
        samples_.push_back(footAt(parameter));
        maxCurvature_ = std::max(maxCurvature_, std::abs(samples_.back().curvature));
    }
}

std::array<Vec2, 3> Spline::at(double parameter) const {
    const auto i =
        static_cast<std::size_t>(std::upper_bound(knots_.begin() + 1, knots_.end() - 1, parameter) -
                                 knots_.begin()) -
        1;
    const double h = knots_[i + 1] - knots_[i];
    const double t = parameter - knots_[i];
    const Vec2 jerk = (bends_[i + 1] - bends_[i]) / h;
    const Vec2 slope = (points_[i + 1] - points_[i]) / h - h * (2 * bends_[i] + bends_[i + 1]) / 6;
    return {points_[i] + t * (slope + t * (bends_[i] / 2 + t * jerk / 6)),
            slope + t * (bends_[i] + t * jerk / 2), bends_[i] + t * jerk};
}

Spline::Foot Spline::footAt(double parameter) const {
    const auto [point, slope, bend] = at(parameter);
    const bool stalls = slope.isZero(0); // at a cusp, where the curve doubles back
    const Vec2 normal = stalls ? Vec2::UnitY() : Vec2(-slope.y(), slope.x()).normalized();
    return {point, normal, stalls ? 0 : normal.dot(bend) / slope.squaredNorm(),
            parameter <= 0 || parameter >= knots_.back()};
}

// The nearest chord brackets the foot, and Newton's method on (p - c) . c' = 0 finds it.
Spline::Foot Spline::nearest(const Vec2& point) const {
    double least = infinity;
    double parameter = 0;
    double stride = 0;
    for (std::size_t i = 0; i + 1 < samples_.size(); ++i) {
        const Vec2 chord = samples_[i + 1].point - samples_[i].point;
        const Vec2 offset = point - samples_[i].point;
        const double share = std::clamp(offset.dot(chord) / chord.squaredNorm(), 0.0, 1.0);
        if (const double distance = (offset - share * chord).squaredNorm(); distance < least) {
            least = distance;
            stride = sampleParameters_[i + 1] - sampleParameters_[i];
            parameter = sampleParameters_[i] + share * stride;
        }
    }
    for (int i = 0; i < mostFootSteps; ++i) {
        const auto [place, slope, bend] = at(parameter);
        const double rate = slope.squaredNorm() - (point - place).dot(bend);
        if (rate <= 0) {
            break; // beyond the centre of curvature, where every place is about as near
        }
        const double step = std::clamp((point - place).dot(slope) / rate, -stride, stride);
        const double before =
            std::exchange(parameter, std::clamp(parameter + step, 0.0, knots_.back()));
        if (std::abs(parameter - before) <= splineTolerance * knots_.back()) {
            break;
        }
    }
    return footAt(parameter);
}

std::shared_ptr<const Spline> splineThrough(std::span<const Vec2> points) {
    static Memo<Spline> memo;
    return memo.get(points, [&] { return Spline(points); });
}

} // namespace polhode
