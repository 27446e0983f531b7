#pragma once

#include "physics/scene/scene.h"

#include <optional>
#include <vector>

namespace polhode {

/// What a body rests on.
struct Support {
    std::size_t body = 0; ///< its index in `Scene::bodies`
    Vec3 point;           ///< on its surface, under the middle of the load
    Vec3 normal;          ///< out of it
    double gap = 0;       ///< from the plane there to the load, along the normal (m)
};

/// From a plane to the nearest point of a body, along the plane's normal (m).
double gapAbove(const Body& body, const Vec3& point, const Vec3& normal);

/// For each of the scene's bodies, the one that it touches straight under its middle. Only a
/// dynamic body has one, and none has without gravity.
std::vector<std::optional<Support>> supportsIn(const Scene& scene);
/// The same for one of the scene's bodies.
std::optional<Support> supportOf(const Scene& scene, const Body& body);

} // namespace polhode
