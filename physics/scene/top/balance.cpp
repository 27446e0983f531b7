#include "physics/scene/top/balance.h"

#include "physics/shapes/shapes.h"

#include <Eigen/Eigenvalues>

#include <algorithm>

namespace polhode {
namespace {

/// A hundredth of a printer's error (m), and the skew that this would give a top of 50 mm (rad).
constexpr double negligibleShift = 1e-6;
constexpr double negligibleSkew = 1e-4;
/// Of the way out to the rim, best first, so that a weight has material round it.
constexpr std::array weightRadiusShares{0.85, 0.9, 0.95, 0.75, 0.65, 0.5};

/// The weight that has this first moment about the axis (kg m), at this height.
BalanceWeight weightWithMoment(const TopPart& part, const Vec2& moment, double height) {
    const Vec3 outward = Vec3(moment.x(), moment.y(), 0).normalized();
    const auto cast = [&](const Ray& ray) { return castRay(ray, *part.shape, shapePose(part, 0)); };
    double rim = radiusOf(part);
    if (const auto hit = cast({2 * rim * outward + heightOf(part) / 2 * Vec3::UnitZ(), -outward});
        hit && hit->distance < 2 * rim) {
        rim = 2 * rim - hit->distance;
    }
    const auto* solid = std::ranges::find_if(weightRadiusShares, [&](double share) {
        return cast({share * rim * outward - rim * Vec3::UnitZ(), Vec3::UnitZ()}).has_value();
    });
    const double radius =
        rim * (solid != weightRadiusShares.end() ? *solid : weightRadiusShares[0]);
    return {moment.norm() / radius, radius, leanOf(outward), height};
}

} // namespace

bool Imbalance::isNegligible() const {
    return offset.norm() < negligibleShift && skew < negligibleSkew;
}

Imbalance imbalanceOf(const Top& top) {
    const MassProperties whole = massProperties(top);
    const Mat3 axes = Eigen::SelfAdjointEigenSolver<Mat3>(whole.inertia).eigenvectors();
    Eigen::Index nearest = 0;
    const double along = axes.row(2).cwiseAbs().maxCoeff(&nearest);
    return {whole.center.head<2>(), math::atan2(axes.col(nearest).head<2>().norm(), along)};
}

// Two-plane balancing. With r the place across the axis, the weights must cancel the integrals of
// r dm and of z r dm.
void balance(TopPart& part) {
    part.weights.clear();
    if (!part.shape) {
        return;
    }
    const MassProperties own = massProperties(part);
    const double height = heightOf(part);
    const double negligible = own.mass * negligibleShift;
    const Vec2 moment = own.mass * own.center.head<2>();
    const Vec2 couple = own.center.z() * moment - own.inertia.col(2).head<2>();
    if (moment.norm() > negligible) {
        const double level = std::clamp(couple.dot(moment) / moment.squaredNorm(), 0.0, height);
        if ((couple - level * moment).norm() <= negligible * height) {
            part.weights = {weightWithMoment(part, -moment, level)};
            return;
        }
    }
    const Vec2 above = -couple / height;
    for (const auto& [needed, level] :
         {std::pair<Vec2, double>(-moment - above, 0), std::pair(above, height)}) {
        if (needed.norm() > negligible / 2) {
            part.weights.push_back(weightWithMoment(part, needed, level));
        }
    }
}

} // namespace polhode
