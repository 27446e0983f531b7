#pragma once

#include "physics/core/math.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace polhode {

/// The natural cubic spline through values at rising knots. Its second derivative is continuous,
/// and zero at both ends.
template <class Vector>
class CubicSpline {
public:
    CubicSpline() = default;

    /// Needs two values or more.
    CubicSpline(std::vector<Vector> values, std::vector<double> knots)
        : values_(std::move(values)), bends_(values_.size(), Vector::Zero()),
          knots_(std::move(knots)) {
        // h[i-1] M[i-1] + 2 (h[i-1] + h[i]) M[i] + h[i] M[i+1] = 6 (slope[i] - slope[i-1]), by
        // Thomas's algorithm.
        const std::size_t last = values_.size() - 1;
        std::vector<double> upper(values_.size(), 0);
        for (std::size_t i = 1; i < last; ++i) {
            const double before = knots_[i] - knots_[i - 1];
            const double after = knots_[i + 1] - knots_[i];
            const Vector turn =
                (values_[i + 1] - values_[i]) / after - (values_[i] - values_[i - 1]) / before;
            const double pivot = 2 * (before + after) - before * upper[i - 1];
            upper[i] = after / pivot;
            bends_[i] = (6 * turn - before * bends_[i - 1]) / pivot;
        }
        for (std::size_t i = last - 1; i > 0; --i) {
            bends_[i] -= upper[i] * bends_[i + 1];
        }
    }

    /// With the length of the chords as its parameter.
    static CubicSpline through(std::span<const Vector> points) {
        std::vector<double> knots{0};
        for (std::size_t i = 1; i < points.size(); ++i) {
            knots.push_back(knots.back() + (points[i] - points[i - 1]).norm());
        }
        return {{points.begin(), points.end()}, std::move(knots)};
    }

    const std::vector<double>& knots() const { return knots_; }

    /// The first knot of the span that holds the parameter, or else of the nearest.
    std::size_t spanOf(double parameter) const {
        return static_cast<std::size_t>(
                   std::upper_bound(knots_.begin() + 1, knots_.end() - 1, parameter) -
                   knots_.begin()) -
               1;
    }

    /// The value and its first two derivatives.
    std::array<Vector, 3> at(double parameter) const {
        const std::size_t i = spanOf(parameter);
        const double h = knots_[i + 1] - knots_[i];
        const double t = parameter - knots_[i];
        const Vector jerk = (bends_[i + 1] - bends_[i]) / h;
        const Vector slope =
            (values_[i + 1] - values_[i]) / h - h * (2 * bends_[i] + bends_[i + 1]) / 6;
        return {values_[i] + t * (slope + t * (bends_[i] / 2 + t * jerk / 6)),
                slope + t * (bends_[i] + t * jerk / 2), bends_[i] + t * jerk};
    }

private:
    std::vector<Vector> values_;
    std::vector<Vector> bends_; ///< second derivatives at the knots
    std::vector<double> knots_;
};

} // namespace polhode
