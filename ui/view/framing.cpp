#include "ui/view/framing.h"

#include "physics/geometry/shape_bounds.h"
#include "physics/scene/soft_mesh.h"
#include "physics/scene/top_outline.h"

#include <algorithm>

namespace polhode::ui {
namespace {

/// Things that move need room to move in; a bowl is that room already.
constexpr double openFill = 0.62;
constexpr double bowlFill = 0.93;

Bounds boundsOfThing(const Frame& frame, std::size_t index) {
    const Scene& scene = *frame.scene;
    const Pose& pose = frame.bodies[index].pose;
    return index < scene.bodies.size()
               ? boundsOf(scene.bodies[index].shape, pose)
               : boundsOf(outlineOf(scene.tops[index - scene.bodies.size()]).whole(), pose);
}

bool isBowl(const Body& body) {
    return std::holds_alternative<Bowl>(body.shape);
}

template <class Predicate>
Bounds boundsWhere(const Frame& frame, Predicate wanted) {
    Bounds bounds;
    for (std::size_t i = 0; i < frame.bodies.size(); ++i) {
        if (wanted(i)) {
            bounds.extend(boundsOfThing(frame, i));
        }
    }
    return bounds;
}

Bounds boundsOfNodes(const SoftSample& sample) {
    Bounds bounds;
    for (int node = 0; node < std::ssize(sample.offsets); ++node) {
        bounds.extend(sample.node(node));
    }
    return bounds;
}

SoftSample placedSample(const SoftBody& body, std::int64_t seed) {
    SoftSample sample{.id = body.id, .mesh = std::make_shared<const SoftMesh>(meshOf(body))};
    const std::vector<Vec3> nodes = startingPositions(body, seed);
    for (const Vec3& node : nodes) {
        sample.centerOfMass += node / static_cast<double>(nodes.size());
    }
    for (const Vec3& node : nodes) {
        sample.offsets.emplace_back((node - sample.centerOfMass).cast<float>());
    }
    return sample;
}

} // namespace

Bounds boundsOfThings(const Frame& frame, std::span<const Id> ids) {
    Bounds bounds = boundsWhere(frame, [&](std::size_t i) {
        return std::ranges::find(ids, frame.bodies[i].id) != ids.end();
    });
    for (const SoftSample& sample : frame.softBodies) {
        if (std::ranges::find(ids, sample.id) != ids.end()) {
            bounds.extend(boundsOfNodes(sample));
        }
    }
    return bounds;
}

Bounds boundsOfAction(const Frame& frame) {
    const std::vector<Body>& bodies = frame.scene->bodies;
    Bounds moving = boundsWhere(frame, [&](std::size_t i) {
        return i >= bodies.size() || bodies[i].rigidbody || isBowl(bodies[i]);
    });
    for (const SoftSample& sample : frame.softBodies) {
        moving.extend(boundsOfNodes(sample));
    }
    return moving.isEmpty() ? boundsWhere(frame, [](std::size_t) { return true; }) : moving;
}

std::optional<Vec3> centerOfMassIn(const Frame& frame, Id id) {
    if (const SoftSample* soft = findById(frame.softBodies, id)) {
        return soft->centerOfMass;
    }
    const BodySample* body = findById(frame.bodies, id);
    return body != nullptr ? std::optional(body->centerOfMass) : std::nullopt;
}

Frame placedFrame(std::shared_ptr<const Scene> scene) {
    Frame frame;
    for (const Body& body : scene->bodies) {
        frame.bodies.push_back({.id = body.id, .pose = body.pose});
    }
    for (const Top& top : scene->tops) {
        frame.bodies.push_back({.id = top.id, .pose = launchPose(top)});
    }
    for (const SoftBody& body : scene->softBodies) {
        frame.softBodies.push_back(placedSample(body, scene->world.seed));
    }
    frame.scene = std::move(scene);
    return frame;
}

CameraSettings defaultCamera(const Frame& frame, const QSizeF& viewport) {
    CameraSettings start = frame.scene->world.planar ? flatOn({}) : CameraSettings{};
    Bounds bounds = boundsOfAction(frame);
    if (bounds.isEmpty()) {
        return start;
    }
    bounds.extend(Vec3::Zero());
    const bool inBowl = std::ranges::any_of(frame.scene->bodies, isBowl);
    return Camera(start, viewport).framing(bounds, inBowl ? bowlFill : openFill);
}

CameraSettings flatOn(CameraSettings settings) {
    settings.azimuth = -pi / 2;
    settings.elevation = 0;
    settings.orthographic = true;
    return settings;
}

} // namespace polhode::ui
