#include "physics/geometry/silhouette.h"

#include "physics/geometry/facets.h"

#include <algorithm>
#include <cmath>

namespace polhode {

namespace {

/// The mean of |a cos(t) + b| round a circle, for a and b that are not negative.
double meanOfRectified(double a, double b) {
    return b >= a ? b : 2 / pi * (std::sqrt(a * a - b * b) + b * math::asin(b / a));
}

} // namespace

double Silhouette::sweptVolumeRate(const Vec3& velocity) const {
    const double across = velocity.head<2>().norm();
    double rate = round.cwiseProduct(velocity).norm() + side * across;
    for (const Vec3& facet : facets) {
        rate += std::abs(facet.dot(velocity));
    }
    for (const Vec2& band : bands) {
        rate += meanOfRectified(band.x() * across, band.y() * std::abs(velocity.z()));
    }
    for (const Part& part : parts) {
        rate += part.silhouette->sweptVolumeRate(part.fromBody * velocity);
    }
    return envelope ? std::min(rate, envelope->sweptVolumeRate(velocity)) : rate;
}

Silhouette ellipsoidSilhouette(const Vec3& radii) {
    return {.round = pi * radii.prod() * radii.cwiseInverse(), .reach = radii.head<2>().maxCoeff()};
}

Silhouette drumSilhouette(double radius, double side) {
    return {.side = side, .facets = {Vec3(0, 0, pi * square(radius))}, .reach = radius};
}

Silhouette polytopeSilhouette(const Polytope& polytope) {
    Silhouette silhouette{.facets = halfFacetsOf(polytope)};
    for (const Vec3& corner : polytope.vertices) {
        silhouette.reach = std::max(silhouette.reach, corner.head<2>().norm());
    }
    return silhouette;
}

Silhouette bandedSilhouette(const Polygon& outline) {
    Silhouette silhouette;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2& a = outline[i];
        const Vec2& b = outline[(i + 1) % outline.size()];
        silhouette.bands.emplace_back(pi / 2 * (a.x() + b.x()) * (b - a).reverse().cwiseAbs());
        silhouette.reach = std::max(silhouette.reach, a.x());
    }
    return silhouette;
}

} // namespace polhode
