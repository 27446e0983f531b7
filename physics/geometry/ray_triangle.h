#pragma once

#include "physics/geometry/ray.h"

namespace polhode {

/// A triangle is met from either side, and the normal is that of the side met.
std::optional<RayHit> castRayAtTriangle(const Ray& ray, const Vec3& a, const Vec3& b,
                                        const Vec3& c);

} // namespace polhode
