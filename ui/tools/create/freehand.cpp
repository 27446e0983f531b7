#include "ui/tools/create/freehand.h"

#include <Eigen/SparseCholesky>

#include <algorithm>
#include <array>
#include <cmath>

namespace polhode::ui {

namespace {

/// A stroke is measured at this step (pixels), and for no more steps than a long scribble has.
constexpr double strokeStepPixels = 4;
constexpr std::size_t mostStrokeSteps = 5000;
/// Waves of this length (pixels) are halved. Shorter ones, which are tremor, vanish, and a loop of
/// twice this length shrinks by under 2%.
constexpr double tremorPixels = 90;
/// Close enough to follow the waves that are left, and few enough to edit.
constexpr double fairPointPixels = 24;
constexpr Eigen::Index mostFairPoints = 60;

/// Whittaker's smoother: the p that minimises |p - points|^2 + w |third differences of p|^2. It
/// scales a wave of k radians a step by 1 / (1 + w k^6).
Eigen::MatrixX3d withoutTremor(const Eigen::MatrixX3d& points) {
    constexpr std::array<double, 4> thirdDifference{-1, 3, -3, 1};
    const double weight = std::pow(tremorPixels / (2 * pi * strokeStepPixels), 6);
    std::vector<Eigen::Triplet<double>> terms;
    for (int row = 0; row < points.rows(); ++row) {
        terms.emplace_back(row, row, 1);
        for (int i = 0; i < 4 && row + 3 < points.rows(); ++i) {
            for (int j = 0; j < 4; ++j) {
                terms.emplace_back(row + i, row + j,
                                   weight * thirdDifference.at(i) * thirdDifference.at(j));
            }
        }
    }
    Eigen::SparseMatrix<double> normal(points.rows(), points.rows());
    normal.setFromTriplets(terms.begin(), terms.end());
    return Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>>(normal).solve(points);
}

} // namespace

std::vector<Vec3> stationsAlong(const std::vector<Vec3>& curve, double pitch, std::size_t most) {
    std::vector<Vec3> stations{curve.front()};
    for (std::size_t i = 1; i < curve.size(); ++i) {
        const Vec3 way = (curve[i] - curve[i - 1]).normalized();
        while ((curve[i] - stations.back()).norm() >= pitch && stations.size() < most) {
            // The farther point at which the line meets the sphere about the last station.
            const Vec3 across = perpendicularPart(curve[i] - stations.back(), way);
            stations.emplace_back(stations.back() + across +
                                  std::sqrt(std::max(0.0, square(pitch) - across.squaredNorm())) *
                                      way);
        }
    }
    return stations;
}

std::vector<Vec3> fairCurveOf(const std::vector<Vec3>& stroke, double pixel) {
    std::vector<Vec3> steps = stationsAlong(stroke, strokeStepPixels * pixel, mostStrokeSteps);
    const Eigen::Index last = std::ssize(steps) - 1;
    if (last == 0) {
        return steps;
    }
    Eigen::MatrixX3d points(last + 1, 3);
    for (Eigen::Index i = 0; i <= last; ++i) {
        points.row(i) = steps[i];
    }
    points = withoutTremor(points);
    const Eigen::Index spans = std::clamp<Eigen::Index>(
        std::lround(static_cast<double>(last) * strokeStepPixels / fairPointPixels), 1,
        mostFairPoints - 1);
    std::vector<Vec3> curve;
    for (Eigen::Index i = 0; i <= spans; ++i) {
        curve.emplace_back(points.row(i * last / spans));
    }
    return curve;
}

} // namespace polhode::ui
