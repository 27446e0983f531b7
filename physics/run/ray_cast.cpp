#include "physics/run/ray_cast.h"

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
    for (std::size_t i = 0; i < frame.bodies.size(); ++i) {
        const Id id = frame.bodies[i].id;
        if (id == query.ignore || id != query.only.value_or(id)) {
            continue;
        }
        const auto hit = castAtThing(ray, frame, i, query.target);
        if (hit && hit->distance <= (nearest ? nearest->distance : query.maxDistance)) {
            nearest = SceneHit{id, ray.at(hit->distance), hit->normal, hit->distance};
        }
    }
    return nearest;
}

} // namespace polhode
