#include "physics/run/ray_cast.h"

#include "physics/run/soft_ray.h"
#include "physics/scene/rigid_thing.h"

namespace polhode {
namespace {

std::optional<RayHit> castAtRigid(const Ray& ray, const RigidThing& thing, const Pose& pose,
                                  RayTarget target) {
    if (target == RayTarget::Visible) {
        return thing.appearance->visible ? thing.drawn.cast(ray, pose) : std::nullopt;
    }
    return thing.collides ? thing.colliding.cast(ray, pose) : std::nullopt;
}

} // namespace

std::optional<SceneHit> castRay(const Ray& ray, const Frame& frame, const RayQuery& query) {
    std::optional<SceneHit> nearest;
    const auto isTried = [&](Id id) { return id != query.ignore && id == query.only.value_or(id); };
    const auto isNearer = [&](const auto& hit) {
        return hit && hit->distance <= (nearest ? nearest->distance : query.maxDistance);
    };
    for (const BodySample& body : frame.bodies) {
        const Id id = body.id;
        if (!isTried(id)) {
            continue;
        }
        const auto hit =
            castAtRigid(ray, *findRigidThing(*frame.scene, id), body.pose, query.target);
        if (isNearer(hit)) {
            nearest = SceneHit{id, ray.at(hit->distance), hit->normal, hit->distance};
        }
    }
    for (std::size_t i = 0; i < frame.softBodies.size(); ++i) {
        const SoftSample& sample = frame.softBodies[i];
        if (!isTried(sample.id)) {
            continue;
        }
        if (const auto hit = castRay(ray, frame.scene->softBodies[i], sample, query.target);
            isNearer(hit)) {
            nearest = hit;
        }
    }
    return nearest;
}

} // namespace polhode
