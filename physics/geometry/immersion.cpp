#include "physics/geometry/immersion.h"

#include <algorithm>

namespace polhode {

namespace {

/// A triangle that is cut by five planes.
struct WetPolygon {
    std::array<Vec3, 8> corners;
    std::size_t count = 0;

    /// Keeps the part where sign * (p[axis] - bound) <= 0.
    void clip(int axis, double sign, double bound) {
        const WetPolygon whole = *this;
        count = 0;
        for (std::size_t i = 0; i < whole.count; ++i) {
            const Vec3& from = whole.corners[i];
            const Vec3& to = whole.corners[(i + 1) % whole.count];
            const double a = sign * (from[axis] - bound);
            const double b = sign * (to[axis] - bound);
            if (a <= 0 && count < corners.size()) {
                corners[count++] = from;
            }
            if (a * b < 0 && count < corners.size()) {
                corners[count++] = from + a / (a - b) * (to - from);
            }
        }
    }
};

// By the divergence theorem, a volume integral is one over the surface's shadow on the level. The
// cuts need no faces: the upright ones cast no shadow, and the level one is at no depth.
void addWetTriangle(const Vec3& a, const Vec3& b, const Vec3& c, double level, Immersed& sums) {
    const double shadow = (b - a).cross(c - a).z() / 2;
    const Vec3 height = Vec3(a.z(), b.z(), c.z()).array() - level;
    // The integral of f h over a triangle is its area times (sum f sum h + sum f h) / 12.
    const Vec3 weighted =
        shadow / 12 * ((a + b + c) * height.sum() + a * height[0] + b * height[1] + c * height[2]);
    const double volume = shadow * height.mean();
    const double squares = shadow / 12 * (square(height.sum()) + height.squaredNorm());
    sums.volume += volume;
    sums.moment += Vec3(weighted.x(), weighted.y(), level * volume + squares / 2);
    sums.depthIntegral -= squares / 2;
}

} // namespace

Displacer::Displacer(ClosedSurface surface, const Vec3& origin, std::optional<double> trueVolume)
    : corners_(std::move(surface.vertices)), triangles_(std::move(surface.triangles)) {
    for (Vec3& corner : corners_) {
        corner -= origin;
        reach_ = std::max(reach_, corner.norm());
    }
    const Immersed whole = under(reach_, {}, {}, true);
    if (whole.volume != 0) {
        volume_ = trueVolume.value_or(std::abs(whole.volume));
        scale_ = volume_ / whole.volume;
        centroid_ = whole.moment / whole.volume;
    }
}

Immersed Displacer::under(double level, const Bounds& box, const Transform& place,
                          bool withinSides) const {
    const double above = level - place.position.z();
    const Vec3 centroid = place.rotation * centroid_;
    if (above <= -reach_) {
        return {};
    }
    if (withinSides && above >= reach_ && volume_ > 0) {
        return {volume_, volume_ * centroid, volume_ * (above - centroid.z())};
    }
    if (const double r = ballRadius_; withinSides && r > 0) {
        const double h = std::clamp(above - centroid.z() + r, 0.0, 2 * r);
        const double cap = pi * h * h * (r - h / 3);
        const Vec3 moment = cap * centroid - pi * square(h * (r - h / 2)) * Vec3::UnitZ();
        return {cap, moment, above * cap - moment.z()};
    }
    Immersed sums;
    const Vec3 up = place.rotation.row(2);
    for (const auto& [i, j, k] : triangles_) {
        const Vec3 heights(up.dot(corners_[i]), up.dot(corners_[j]), up.dot(corners_[k]));
        if (heights.minCoeff() >= above) {
            continue;
        }
        WetPolygon wet{{place.rotation * corners_[i], place.rotation * corners_[j],
                        place.rotation * corners_[k]},
                       3};
        if (heights.maxCoeff() > above) {
            wet.clip(2, 1, above);
        }
        for (int axis = 0; axis < 2 && !withinSides; ++axis) {
            wet.clip(axis, 1, box.max()[axis] - place.position[axis]);
            wet.clip(axis, -1, box.min()[axis] - place.position[axis]);
        }
        for (std::size_t n = 2; n < wet.count; ++n) {
            addWetTriangle(wet.corners[0], wet.corners[n - 1], wet.corners[n], above, sums);
        }
    }
    return {scale_ * sums.volume, scale_ * sums.moment, scale_ * sums.depthIntegral};
}

Immersed Displacer::immersedIn(const Bounds& box, const Transform& place) const {
    const Eigen::Array2d inset =
        (place.position - box.min()).cwiseMin(box.max() - place.position).head<2>();
    if (inset.minCoeff() <= -reach_) {
        return {};
    }
    const bool withinSides = inset.minCoeff() >= reach_;
    const Immersed wet = under(box.max().z(), box, place, withinSides);
    const Immersed sunk = under(box.min().z(), box, place, withinSides);
    return {wet.volume - sunk.volume, wet.moment - sunk.moment,
            wet.depthIntegral - sunk.depthIntegral, !withinSides};
}

} // namespace polhode
