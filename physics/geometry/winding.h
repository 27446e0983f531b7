#pragma once

#include "physics/core/math.h"

#include <algorithm>
#include <array>
#include <optional>

namespace polhode {

/// A ray that counts its way through a closed surface. The senses of all its crossings add up to
/// the winding number at its origin, which is positive inside.
class WindingRay {
public:
    /// Oblique directions, in which a ray meets no edge of a regular shape.
    static const std::array<Vec3, 3>& ways() {
        static const std::array<Vec3, 3> all{Vec3(0.9871, 0.1319, 0.0907),
                                             Vec3(-0.1163, 0.9883, 0.0983),
                                             Vec3(0.0773, -0.1427, 0.9867)};
        return all;
    }

    struct Crossing {
        double distance; ///< negative behind the origin
        int sense;       ///< 1 on the way out, and -1 on the way in
    };

    WindingRay(Vec3 origin, const Vec3& way)
        : origin_(std::move(origin)), way_(way), perLength_(way.cwiseInverse()) {}

    bool reaches(const Bounds& box) const {
        const Vec3 first = (box.min() - origin_).cwiseProduct(perLength_);
        const Vec3 second = (box.max() - origin_).cwiseProduct(perLength_);
        return std::max(first.cwiseMin(second).maxCoeff(), 0.0) <=
               first.cwiseMax(second).minCoeff();
    }

    std::optional<Crossing> cross(const Vec3& first, const Vec3& second, const Vec3& third) const {
        const Vec3 a = first - origin_;
        const Vec3 b = second - origin_;
        const Vec3 c = third - origin_;
        const Vec3 sides(sideOf(a, b), sideOf(b, c), sideOf(c, a));
        if (sides.minCoeff() <= 0 && sides.maxCoeff() >= 0) {
            return std::nullopt;
        }
        const Vec3 area = (second - first).cross(third - first);
        return Crossing{area.dot(a) / area.dot(way_), sides.x() > 0 ? 1 : -1};
    }

private:
    /// Its sign says on which side the ray passes an edge. A ray that meets the edge is taken to be
    /// shifted a little, so that just one of the triangles there counts it.
    double sideOf(const Vec3& from, const Vec3& to) const {
        const double side = way_.dot(from.cross(to));
        return side != 0 ? side : way_.dot(Vec3(0.3719, 0.5233, 0.7667).cross(from - to));
    }

    Vec3 origin_;
    Vec3 way_;
    Vec3 perLength_;
};

} // namespace polhode
