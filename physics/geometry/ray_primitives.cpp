#include "physics/geometry/ray_primitives.h"

#include <array>
#include <cmath>

namespace polhode {

namespace {

/// Of a t^2 + 2 b t + c = 0, in the form that loses no digits. A missing root is not finite.
std::array<double, 2> quadraticRoots(double a, double b, double c) {
    const double q = -(b + std::copysign(std::sqrt(b * b - a * c), b));
    return {q / a, c / q};
}

/// Where the ray's line crosses the whole sphere, plane or double cone that an edge lies on.
std::array<double, 2> bandCrossings(const Ray& ray, const ProfileEdge& edge) {
    const Vec3& d = ray.direction;
    if (!edge.ballCenter && edge.from.y() == edge.to.y()) {
        return {(edge.from.y() - ray.origin.z()) / d.z(), infinity};
    }
    // Solving from the line's nearest point to the band keeps far rays accurate.
    const Vec3 middle(0, 0, edge.ballCenter.value_or(edge.from.y()));
    const double skipped = (middle - ray.origin).dot(d);
    const Vec3 o = ray.at(skipped) - middle;
    std::array<double, 2> roots{};
    if (edge.ballCenter) {
        const double half = std::sqrt(square(edge.ballRadius()) - o.squaredNorm());
        roots = {-half, half};
    } else {
        // On the cone, r = r0 + slope z.
        const double slope = (edge.to.x() - edge.from.x()) / (edge.to.y() - edge.from.y());
        const double r = edge.from.x() + slope * o.z();
        const double dr = slope * d.z();
        roots = quadraticRoots(d.head<2>().squaredNorm() - dr * dr,
                               o.head<2>().dot(d.head<2>()) - r * dr,
                               o.head<2>().squaredNorm() - r * r);
    }
    return {skipped + roots[0], skipped + roots[1]};
}

bool liesWithin(const ProfileEdge& edge, const Vec2& point) {
    const Vec2 span = edge.to - edge.from;
    const double slack = faceOverlap * span.norm();
    const auto between = [&](int axis) {
        return std::abs(point[axis] - edge.from[axis] - span[axis] / 2) <=
               std::abs(span[axis]) / 2 + slack;
    };
    return between(1) && (edge.ballCenter || between(0));
}

/// Where the ray meets the plane a + s u + t v from the side that u x v points to, if
/// `holds(s, t)`.
template <class Test>
std::optional<RayHit> enterPlaneWhere(const Ray& ray, const Vec3& a, const Vec3& u, const Vec3& v,
                                      Test holds) {
    const Vec3 normal = u.cross(v);
    const double closing = -normal.dot(ray.direction);
    const Vec3 turn = (ray.origin - a).cross(ray.direction);
    if (closing <= 0 || !holds(v.dot(turn) / closing, -u.dot(turn) / closing)) {
        return {};
    }
    return RayHit{normal.dot(ray.origin - a) / closing, normal.normalized()};
}

} // namespace

void keepNearer(std::optional<RayHit>& nearest, const std::optional<RayHit>& hit) {
    if (hit && hit->distance >= 0 && (!nearest || hit->distance < nearest->distance)) {
        nearest = hit;
    }
}

Vec2 meridianOf(const Vec3& point) {
    return {point.head<2>().norm(), point.z()};
}

Vec3 turnedToward(const Vec2& normal, const Vec3& point) {
    const Vec2 outward = normal.x() * point.head<2>().normalized();
    return Vec3(outward.x(), outward.y(), normal.y()).normalized();
}

std::optional<RayHit> enterProfile(const Ray& ray, const Profile& profile) {
    std::optional<RayHit> nearest;
    for (const ProfileEdge& edge : profile) {
        for (const double distance : bandCrossings(ray, edge)) {
            const Vec3 point = ray.at(distance);
            if (std::isfinite(distance) && liesWithin(edge, meridianOf(point))) {
                const Vec3 normal = turnedToward(edge.normalAt(meridianOf(point)), point);
                if (normal.dot(ray.direction) < 0) {
                    keepNearer(nearest, RayHit{distance, normal});
                }
            }
        }
    }
    return nearest;
}

std::optional<RayHit> enterPolytope(const Ray& ray, const Polytope& polytope) {
    RayHit entry{-infinity};
    double exit = infinity;
    for (const Polytope::Face& face : polytope.faces) {
        const double depth = face.offset - face.normal.dot(ray.origin);
        const double rate = face.normal.dot(ray.direction);
        if (rate > 0) {
            exit = std::min(exit, depth / rate);
        } else if (rate < 0 && depth / rate > entry.distance) {
            entry = {depth / rate, face.normal};
        } else if (rate == 0 && depth < 0) {
            return {};
        }
    }
    return entry.distance >= 0 && entry.distance <= exit ? std::optional<RayHit>(entry)
                                                         : std::nullopt;
}

std::optional<BoxPassage> passThrough(const Ray& ray, const Bounds& box) {
    BoxPassage passage;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min()[axis] - ray.origin[axis];
        const double high = box.max()[axis] - ray.origin[axis];
        const double rate = ray.direction[axis];
        if (rate == 0) {
            if (low > 0 || high < 0) {
                return {};
            }
            continue;
        }
        const double in = std::min(low / rate, high / rate);
        if (in > passage.entry.distance) {
            passage.entry = {in, -std::copysign(1.0, rate) * Vec3::Unit(axis)};
        }
        passage.exit = std::min(passage.exit, std::max(low / rate, high / rate));
    }
    return passage.entry.distance <= passage.exit ? std::optional(passage) : std::nullopt;
}

std::optional<RayHit> enterParallelogram(const Ray& ray, const Vec3& a, const Vec3& u,
                                         const Vec3& v) {
    return enterPlaneWhere(ray, a, u, v, [](double s, double t) {
        return std::min({s, t, 1 - s, 1 - t}) >= -faceOverlap;
    });
}

std::optional<RayHit> enterTriangle(const Ray& ray, const Vec3& a, const Vec3& b, const Vec3& c) {
    return enterPlaneWhere(ray, a, b - a, c - a, [](double s, double t) {
        return std::min({s, t, 1 - s - t}) >= -faceOverlap;
    });
}

std::optional<RayHit> castRayAtTriangle(const Ray& ray, const Vec3& a, const Vec3& b,
                                        const Vec3& c) {
    std::optional<RayHit> nearest;
    keepNearer(nearest, enterTriangle(ray, a, b, c));
    keepNearer(nearest, enterTriangle(ray, a, c, b));
    return nearest;
}

} // namespace polhode
