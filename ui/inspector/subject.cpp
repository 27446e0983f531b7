#include "ui/inspector/subject.h"

#include "physics/scene/validate.h"
#include "ui/document/document.h"
#include "ui/document/run.h"

namespace polhode::ui {
namespace {

void takeState(Body& body, const BodySample& now) {
    body.pose = now.pose;
    if (body.rigidbody) {
        body.rigidbody->motion = now.motion;
        body.rigidbody->velocity = now.velocity;
        body.rigidbody->angularVelocity = now.angularVelocity;
    }
}

void takeState(Top& top, const BodySample& now) {
    top.position = now.pose.position;
    top.orientation = now.pose.orientation;
    top.velocity = now.velocity;
    top.angularVelocity = now.angularVelocity;
    top.motion = now.motion;
}

/// Of the one body or top that `alone` holds.
BodySample stateOf(const Scene& alone) {
    if (alone.tops.empty()) {
        const Rigidbody& given = *alone.bodies.front().rigidbody;
        return {.motion = given.motion,
                .pose = alone.bodies.front().pose,
                .velocity = given.velocity,
                .angularVelocity = given.angularVelocity};
    }
    const Top& top = alone.tops.front();
    return {.motion = top.motion,
            .pose = launchPose(top),
            .velocity = top.velocity,
            .angularVelocity = launchAngularVelocity(top)};
}

template <class T>
std::optional<T> ifChanged(const T& before, const T& after) {
    return before == after ? std::nullopt : std::optional(after);
}

} // namespace

Subject::Subject(Document& document, Id id) : document_(document), id_(id) {
    refresh();
}

void Subject::refresh() {
    const Scene& scene = document_.scene();
    const auto frame = document_.run().frame();
    const BodySample* now = document_.run().isAtStart() ? nullptr : findById(frame->bodies, id_);
    present_ = {};
    live_ = false;
    if (const Body* body = findById(scene.bodies, id_)) {
        present_.bodies = {*body};
        // Scenery has no motion of its own, so its placement is always the scene's.
        live_ = now != nullptr && body->rigidbody;
        if (live_) {
            takeState(present_.bodies.front(), *now);
        }
    } else if (const Top* top = findById(scene.tops, id_)) {
        present_.tops = {*top};
        live_ = now != nullptr;
        if (live_) {
            takeState(present_.tops.front(), *now);
        }
    }
    node_ = nodeOf(const_cast<Scene&>(shownScene()), id_);
}

const Scene& Subject::shownScene() const {
    return present_.bodies.empty() && present_.tops.empty() ? document_.scene() : present_;
}

Slot Subject::slot(std::string_view keys) const {
    return findSlot(node_, keys);
}

void Subject::edit(const std::string& keys, const QString& label,
                   const std::function<void(Scene&)>& change) {
    if (retired_) {
        return;
    }
    refresh();
    if (live_ && slot(keys).row->isState) {
        editRun(keys, change);
    } else {
        document_.edit(label, change);
    }
}

// Only what was changed is sent, since the run has moved on from the frame on show.
void Subject::editRun(const std::string& keys, const std::function<void(Scene&)>& change) {
    Scene edited = present_;
    change(edited);
    validate(edited);
    const BodySample before = stateOf(present_);
    BodySample after = stateOf(edited);
    if (keys == "spin") { // a new spin leaves the wobble as it was
        after.angularVelocity +=
            perpendicularPart(before.angularVelocity, before.pose.orientation * Vec3::UnitZ());
    } else if (keys == "tilt" || keys == "lean") { // the spin turns with the axis
        after.angularVelocity =
            after.pose.orientation * (before.pose.orientation.conjugate() * before.angularVelocity);
    }
    document_.run().send(SetMotion{id_, ifChanged(before.pose.position, after.pose.position),
                                   ifChanged(before.pose.orientation, after.pose.orientation),
                                   ifChanged(before.velocity, after.velocity),
                                   ifChanged(before.angularVelocity, after.angularVelocity),
                                   ifChanged(before.motion, after.motion)});
}

} // namespace polhode::ui
