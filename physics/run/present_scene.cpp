#include "physics/run/present_scene.h"

#include "physics/dynamics/scene_changes.h"
#include "physics/scene/as_placed.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace polhode {

namespace {

void startAs(Body& body, const BodySample& now) {
    if (body.rigidbody) {
        body.pose = now.pose;
        body.rigidbody->motion = now.motion;
        body.rigidbody->velocity = now.velocity;
        body.rigidbody->angularVelocity = now.angularVelocity;
    }
}

void startAs(Top& top, const BodySample& now) {
    top.motion = now.motion;
    top.position = now.pose.position;
    top.velocity = now.velocity;
    top.orientation = now.pose.orientation;
    top.angularVelocity = now.angularVelocity;
    top.spin = top.tilt = top.lean = 0; // the two above stand in for these
}

void shiftForces(Scene& scene, double time) {
    std::erase_if(scene.forces, [time](const Force& force) { return force.until <= time; });
    for (Force& force : scene.forces) {
        force.from = std::max(force.from - time, 0.0);
        force.until -= time;
    }
}

} // namespace

bool runAlike(const Scene& first, const Scene& second) {
    return first.match == second.match && SceneChanges(first, second).none();
}

void dressAs(Frame& frame, const std::shared_ptr<const Scene>& scene) {
    if (frame.scene != scene && runAlike(*frame.scene, *scene)) {
        frame.scene = scene;
    }
}

Scene startingFrom(const Frame& frame, Scene scene) {
    scene = withJointsAsPlaced(std::move(scene));
    std::unordered_map<Id, const BodySample*> samples;
    for (const BodySample& sample : frame.bodies) {
        samples.emplace(sample.id, &sample);
    }
    const auto start = [&](auto& thing) {
        if (const auto found = samples.find(thing.id); found != samples.end()) {
            startAs(thing, *found->second);
        }
    };
    std::ranges::for_each(scene.bodies, start);
    std::ranges::for_each(scene.tops, start);
    for (Joint& joint : scene.joints) {
        const bool reads = joint.type == JointType::Hinge || joint.type == JointType::Slider;
        if (const JointSample* now = reads ? findById(frame.joints, joint.id) : nullptr) {
            // A joint that leans on its limit is a hair beyond it.
            joint.start = joint.limits
                              ? std::clamp(now->coordinate, joint.limits->x(), joint.limits->y())
                              : now->coordinate;
        }
    }
    shiftForces(scene, frame.time);
    return scene;
}

} // namespace polhode
