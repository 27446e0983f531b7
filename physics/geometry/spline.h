#pragma once

#include "physics/core/math.h"
#include "physics/geometry/cubic_spline.h"

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace polhode {

/// The natural cubic spline through points of a plane, with the chords' length as its parameter.
/// Its curvature is continuous, so what runs along it feels no knock.
class Spline {
public:
    /// Needs two points or more, each apart from the one before.
    explicit Spline(std::span<const Vec2> points);

    /// A place on the curve.
    struct Foot {
        Vec2 point;
        Vec2 normal;          ///< unit, to the left
        double curvature = 0; ///< positive where it turns left (1/m)
        bool isEnd = false;
    };

    Foot nearest(const Vec2& point) const;

    /// Close enough together to be drawn as a polyline.
    const std::vector<Foot>& samples() const { return samples_; }
    double maxCurvature() const { return maxCurvature_; }

private:
    Foot footAt(double parameter) const;

    CubicSpline<Vec2> curve_;
    std::vector<Foot> samples_;
    std::vector<double> sampleParameters_;
    double maxCurvature_ = 0;
};

/// Equal lists of points share one.
std::shared_ptr<const Spline> splineThrough(std::span<const Vec2> points);

} // namespace polhode
