#pragma once

// Rays against the simple surfaces that shapes are made of, each in its own frame.

#include "physics/geometry/polytope.h"
#include "physics/geometry/ray.h"

namespace polhode {

/// Neighbouring faces overlap by this share of their length, so that rounding opens no crack
/// between them.
inline constexpr double faceOverlap = 1e-9;

/// Replaces `nearest` if `hit` is ahead of the ray's origin, and nearer.
void keepNearer(std::optional<RayHit>& nearest, const std::optional<RayHit>& hit);

/// A point's (r, z): its distance from the z axis, and its height.
Vec2 meridianOf(const Vec3& point);
/// An (r, z) normal, turned about z to the azimuth of a point.
Vec3 turnedToward(const Vec2& normal, const Vec3& point);

std::optional<RayHit> enterProfile(const Ray& ray, const Profile& profile);
std::optional<RayHit> enterPolytope(const Ray& ray, const Polytope& polytope);

/// The stretch of the ray's line inside a box, and the face it comes in by.
struct BoxPassage {
    RayHit entry{-infinity};
    double exit = infinity;
};

std::optional<BoxPassage> passThrough(const Ray& ray, const Bounds& box);

/// The parallelogram with the corner a and the sides u and v, from the side that u x v points to.
std::optional<RayHit> enterParallelogram(const Ray& ray, const Vec3& a, const Vec3& u,
                                         const Vec3& v);

/// From the side on which a, b and c run counter-clockwise.
std::optional<RayHit> enterTriangle(const Ray& ray, const Vec3& a, const Vec3& b, const Vec3& c);
/// From either side. The normal is that of the side that is met.
std::optional<RayHit> castRayAtTriangle(const Ray& ray, const Vec3& a, const Vec3& b,
                                        const Vec3& c);

/// Casts at a solid that stands at `pose`. `enter` takes the ray in the solid's own frame.
template <class Enter>
std::optional<RayHit> castInFrame(const Ray& ray, const Pose& pose, Enter enter) {
    std::optional<RayHit> hit =
        enter(Ray{pose.toLocal(ray.origin), pose.orientation.conjugate() * ray.direction, ray.reach,
                  ray.spread});
    if (hit) {
        hit->normal = pose.orientation * hit->normal;
    }
    return hit;
}

} // namespace polhode
