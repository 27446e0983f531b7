#include "physics/run/present_scene.h"

#include "physics/dynamics/step/scene_changes.h"
#include "physics/scene/as_placed.h"
#include "physics/scene/soft_mesh.h"
#include "physics/scene/soft_nodes.h"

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

/// A sample holds its nodes as floats, so a pin that never moved is off by less than this share of
/// the body's size.
constexpr double sampledNodeRounding = 1e-6;

/// Where the rest shape would stand with its pins where they are now.
Vec3 centerByPins(const SoftBody& body, const SoftSample& now) {
    Vec3 shift = Vec3::Zero();
    for (const int pin : now.mesh->pins) {
        shift += now.node(pin) - body.pose.toWorld(now.mesh->rest[pin]);
    }
    shift /= static_cast<double>(now.mesh->pins.size());
    const bool moved = shift.norm() > sampledNodeRounding * now.extent.norm();
    return moved ? Vec3(body.pose.position + shift) : body.pose.position;
}

/// A pinned body stays placed by its pins, so that it hangs from there again once it is relaxed.
void startAs(SoftBody& body, const SoftSample& now) {
    const bool pinned = !now.mesh->pins.empty();
    body.pose.position = pinned ? centerByPins(body, now) : now.centerOfMass;
    body.velocity = pinned ? Vec3(0, 0, 0) : now.velocity;
    body.nodePositions.clear();
    body.nodeVelocities.clear();
    for (int i = 0; i < std::ssize(now.offsets); ++i) {
        // A recorded sample knows only the mean velocity.
        const Vec3 velocity =
            now.nodeVelocities.empty() ? now.velocity : Vec3(now.nodeVelocities[i].cast<double>());
        body.nodePositions.push_back(body.pose.toLocal(now.node(i)));
        body.nodeVelocities.push_back(body.pose.orientation.conjugate() *
                                      (velocity - body.velocity));
    }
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
    for (SoftBody& body : scene.softBodies) {
        const SoftSample* now = findById(frame.softBodies, body.id);
        if (now != nullptr &&
            haveSameNodes(findById(frame.scene->softBodies, body.id)->form, body.form)) {
            startAs(body, *now);
        }
    }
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
