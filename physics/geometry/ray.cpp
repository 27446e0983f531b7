#include "physics/geometry/ray.h"

#include "physics/geometry/ray_primitives.h"

namespace polhode {

std::optional<RayHit> castRay(const Ray& ray, const Profile& profile, const Pose& pose) {
    return castInFrame(ray, pose, [&](const Ray& local) { return enterProfile(local, profile); });
}

} // namespace polhode
