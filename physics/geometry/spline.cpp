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

Spline::Spline(std::span<const Vec2> points) : curve_(CubicSpline<Vec2>::through(points)) {
    const std::size_t last = points.size() - 1;
    for (std::size_t i = 0; i < last; ++i) {
        for (int k = 0; k < samplesPerSpan; ++k) {
            sampleParameters_.push_back(std::lerp(curve_.knots()[i], curve_.knots()[i + 1],
                                                  static_cast<double>(k) / samplesPerSpan));
        }
    }
    sampleParameters_.push_back(curve_.knots().back());
    for (const double parameter : sampleParameters_) {
        samples_.push_back(footAt(parameter));
        maxCurvature_ = std::max(maxCurvature_, std::abs(samples_.back().curvature));
    }
}

Spline::Foot Spline::footAt(double parameter) const {
    const auto [point, slope, bend] = curve_.at(parameter);
    const bool stalls = slope.isZero(0); // at a cusp, where the curve doubles back
    const Vec2 normal = stalls ? Vec2::UnitY() : Vec2(-slope.y(), slope.x()).normalized();
    return {point, normal, stalls ? 0 : normal.dot(bend) / slope.squaredNorm(),
            parameter <= 0 || parameter >= curve_.knots().back()};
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
        const auto [place, slope, bend] = curve_.at(parameter);
        const double rate = slope.squaredNorm() - (point - place).dot(bend);
        if (rate <= 0) {
            break; // beyond the centre of curvature, where every place is about as near
        }
        const double step = std::clamp((point - place).dot(slope) / rate, -stride, stride);
        const double before =
            std::exchange(parameter, std::clamp(parameter + step, 0.0, curve_.knots().back()));
        if (std::abs(parameter - before) <= splineTolerance * curve_.knots().back()) {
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
