#pragma once

#include "physics/geometry/ray.h"
#include "physics/scene/frame/frame.h"

#include <optional>

namespace polhode {

/// Whether a ray meets what bodies collide with, or what is seen of them.
enum class RayTarget { Colliders, Visible };

struct RayQuery {
    double maxDistance = infinity;
    std::optional<Id> ignore;
    std::optional<Id> only; ///< the one thing to try
    RayTarget target = RayTarget::Colliders;
};

/// In the world frame.
struct SceneHit {
    Id id = Id::World;
    Vec3 point = Vec3::Zero();
    Vec3 normal = Vec3::UnitZ();
    double distance = 0;
    int node = -1; ///< of a soft body, the nearest to the point
};

/// The first body, top or soft body that the ray goes into, as they lie in this frame.
std::optional<SceneHit> castRay(const Ray& ray, const Frame& frame, const RayQuery& query = {});

} // namespace polhode
