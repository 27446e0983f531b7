#pragma once

#include "physics/geometry/profile.h"

#include <optional>

namespace polhode {

struct Ray {
    Vec3 origin = Vec3::Zero();
    Vec3 direction = -Vec3::UnitZ(); ///< unit
    /// A `Segment` has no thickness, so a ray hits one that it passes within `reach` + `spread` *
    /// distance. A picking ray sets one of the two to the size of a few pixels.
    double reach = 0;
    double spread = 0;

    Vec3 at(double distance) const { return origin + distance * direction; }
};

struct RayHit {
    double distance = 0;
    Vec3 normal = Vec3::UnitZ(); ///< unit, out of the solid, in the ray's frame
};

/// The first place where the ray goes into the exact surface. A ray that starts inside a solid does
/// not meet it on the way out.
std::optional<RayHit> castRay(const Ray& ray, const Profile& profile, const Pose& pose = {});

} // namespace polhode
