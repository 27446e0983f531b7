#include "physics/scene/frame/frame_queries.h"

#include "physics/scene/rigid_thing.h"
#include "physics/scene/soft_body/soft_mesh.h"
#include "physics/scene/soft_body/soft_nodes.h"
#include "physics/scene/things.h"

namespace polhode {

namespace {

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

std::optional<BodySample> wholeOf(const Frame& frame, Id id) {
    if (appearanceOf(*frame.scene, id) == nullptr) {
        return {}; // or each joint would cost a pass over the bodies
    }
    if (const BodySample* body = findById(frame.bodies, id)) {
        return *body;
    }
    const SoftSample* soft = findById(frame.softBodies, id);
    if (soft == nullptr) {
        return {};
    }
    const SoftBody& given = *findById(frame.scene->softBodies, id);
    const bool started = frame.time > 0;
    return BodySample{
        .id = id,
        .motion = Motion::Dynamic,
        .pose = {started ? soft->centerOfMass : given.pose.position, given.pose.orientation},
        .centerOfMass = soft->centerOfMass,
        .velocity = started ? soft->velocity : given.velocity,
        .mass = given.mass};
}

std::optional<Vec3> placeInFrame(const Frame& frame, Id id, const Vec3& point) {
    if (const SoftSample* soft = findById(frame.softBodies, id)) {
        Vec3 place = Vec3::Zero();
        for (const auto& [node, weight] :
             softPointAt(findById(frame.scene->softBodies, id)->form, point)) {
            place += weight * soft->node(node);
        }
        return place;
    }
    const BodySample* body = findById(frame.bodies, id);
    return body != nullptr ? std::optional(body->pose.toWorld(point)) : std::nullopt;
}

std::optional<Vec3> centerOfMassIn(const Frame& frame, Id id) {
    if (const SoftSample* soft = findById(frame.softBodies, id)) {
        return soft->centerOfMass;
    }
    const BodySample* body = findById(frame.bodies, id);
    return body != nullptr ? std::optional(body->centerOfMass) : std::nullopt;
}

Bounds boundsOfThings(const Frame& frame, std::span<const Id> ids) {
    Bounds bounds;
    for (const Id id : ids) {
        if (const SoftSample* soft = findById(frame.softBodies, id)) {
            for (int node = 0; node < std::ssize(soft->offsets); ++node) {
                bounds.extend(soft->node(node));
            }
        } else if (const auto thing = findRigidThing(*frame.scene, id)) {
            bounds.extend(thing->drawn.bounds(findById(frame.bodies, id)->pose));
        }
    }
    return bounds;
}

bool isGround(const Scene& scene, Id id) {
    const auto thing = findRigidThing(scene, id);
    return thing && thing->drawn.is<Plane>();
}

Frame placedFrame(std::shared_ptr<const Scene> scene) {
    Frame frame;
    for (const RigidThing& thing : rigidThingsOf(*scene)) {
        frame.bodies.push_back({.id = thing.id, .pose = thing.start.pose});
    }
    for (const SoftBody& body : scene->softBodies) {
        frame.softBodies.push_back(placedSample(body, scene->world.seed));
    }
    frame.scene = std::move(scene);
    return frame;
}

void moveSample(Frame& frame, const SetMotion& change) {
    if (BodySample* body = findById(frame.bodies, change.id)) {
        body->pose = change.appliedTo(body->state()).pose;
    } else if (SoftSample* soft = findById(frame.softBodies, change.id)) {
        const Pose from = wholeOf(frame, change.id)->pose;
        const Pose to = change.appliedTo({.pose = from}).pose;
        soft->centerOfMass = to.toWorld(from.toLocal(soft->centerOfMass));
        const Eigen::Quaternionf turn =
            (to.orientation * from.orientation.conjugate()).cast<float>();
        for (Eigen::Vector3f& offset : soft->offsets) {
            offset = turn * offset;
        }
    }
}

} // namespace polhode
