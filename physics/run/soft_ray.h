#pragma once

#include "physics/run/ray_cast.h"

namespace polhode {

/// How thick a rod or a ring's tyre is to the eye, as a radius. 0 for a body that has a surface.
double tubeRadiusOf(const SoftBody& body);

/// By its triangles, from either side, or else by the lines that the ray passes close to.
std::optional<SceneHit> castRay(const Ray& ray, const SoftBody& body, const SoftSample& sample,
                                RayTarget target);

} // namespace polhode
