#include "physics/run/ray_cast.h"

#include "physics/run/soft_ray.h"
#include "physics/scene/top_outline.h"

namespace polhode {
namespace {

/// `index` counts as `Frame::bodies` does.
std::optional<RayHit> castAtThing(const Ray& ray, const Frame& frame, std::size_t index,
                                  RayTarget target) {
    const Scene& scene = *frame.scene;
    const Pose& pose = frame.bodies[index].pose;
    const bool bySight = target == RayTarget::Visible;
    if (index >= scene.bodies.size()) {
        const Top& top = scene.tops[index - scene.bodies.size()];
        const bool met = !bySight || top.appearance.visible;
        return met ? castRay(ray, outlineOf(top).whole(), pose) : std::nullopt;
    }
    const Body& body = scene.bodies[index];
    const bool met = bySight ? body.appearance.visible : body.collides;
    return met ? castRay(ray, bySight ? body.shape : body.physicalShape(), pose) : std::nullopt;
}

} // namespace

std::optional<SceneHit> castRay(const Ray& ray, const Frame& frame, const RayQuery& query) {
    std::optional<SceneHit> nearest;
    const auto isTried = [&](Id id) { return id != query.ignore && id == query.only.value_or(id); };
    const auto isNearer = [&](const auto& hit) {
        return hit && hit->distance <= (nearest ? nearest->distance : query.maxDistance);
    };
    for (std::size_t i = 0; i < frame.bodies.size(); ++i) {
        const Id id = frame.bodies[i].id;
        if (!isTried(id)) {
            continue;
        }
        const auto hit = castAtThing(ray, frame, i, query.target);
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
