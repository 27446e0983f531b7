#include "ui/inspector/subject.h"

#include "physics/run/set_down.h"
#include "physics/scene/validate.h"
#include "ui/document/document.h"
#include "ui/document/run.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <utility>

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

/// Of the one thing that `alone` holds.
BodySample stateOf(const Scene& alone) {
    if (!alone.softBodies.empty()) {
        return {.pose = alone.softBodies.front().pose,
                .velocity = alone.softBodies.front().velocity};
    }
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

Subject::Subject(Document& document, std::vector<Id> ids)
    : document_(document), ids_(std::move(ids)), presents_(ids_.size()) {
    refresh();
}

void Subject::refresh() {
    const Scene& scene = document_.scene();
    const auto frame = document_.run().frame();
    const bool atStart = document_.run().isAtStart();
    for (std::size_t i = 0; i < ids_.size(); ++i) {
        const BodySample* now = atStart ? nullptr : findById(frame->bodies, ids_[i]);
        Present& present = presents_[i];
        present = {};
        if (const Body* body = findById(scene.bodies, ids_[i])) {
            present.alone.bodies = {*body};
            // Scenery has no motion of its own, so its placement is always the scene's.
            present.live = now != nullptr && body->rigidbody;
            if (present.live) {
                takeState(present.alone.bodies.front(), *now);
            }
        } else if (const Top* top = findById(scene.tops, ids_[i])) {
            present.alone.tops = {*top};
            present.live = now != nullptr;
            if (present.live) {
                takeState(present.alone.tops.front(), *now);
            }
        } else if (const SoftBody* soft = findById(scene.softBodies, ids_[i])) {
            const SoftSample* sample = atStart ? nullptr : findById(frame->softBodies, ids_[i]);
            present.live = sample != nullptr;
            if (present.live) {
                SoftBody& shown = present.alone.softBodies.emplace_back(*soft);
                shown.pose.position = sample->centerOfMass;
                shown.velocity = sample->velocity;
            }
        }
        present.node = nodeOf(const_cast<Scene&>(shownScene(i)), ids_[i]);
    }
}

bool Subject::isLive() const {
    return std::ranges::any_of(presents_, &Present::live);
}

const Scene& Subject::shownScene(std::size_t index) const {
    const Scene& alone = presents_[index].alone;
    return alone.bodies.empty() && alone.tops.empty() && alone.softBodies.empty()
               ? document_.scene()
               : alone;
}

Slot Subject::slot(std::string_view keys, std::size_t index) const {
    return findSlot(presents_[index].node, keys);
}

void Subject::edit(const std::string& keys, const QString& label,
                   const std::function<void(Scene&)>& change) {
    if (retired_) {
        return;
    }
    refresh();
    std::vector<SetMotion> motions;
    document_.edit(label, [&](Scene& scene) {
        const QScopedValueRollback firstAgain(turn_);
        for (turn_ = 0; turn_ < ids_.size(); ++turn_) {
            if (presents_[turn_].live && slot(keys, turn_).row->isState) {
                motions.push_back(motionEdit(keys, change));
            } else {
                change(scene);
            }
        }
        if (document_.run().isAtStart()) {
            keepTopsDown(document_.scene(), scene);
        }
    });
    for (const SetMotion& motion : motions) {
        document_.run().send(motion);
    }
}

// Only what was changed is sent, since the run has moved on from the frame on show.
SetMotion Subject::motionEdit(const std::string& keys,
                              const std::function<void(Scene&)>& change) const {
    Scene edited = presents_[turn_].alone;
    change(edited);
    validate(edited);
    const BodySample before = stateOf(presents_[turn_].alone);
    BodySample after = stateOf(edited);
    if (keys == "spin") { // a new spin leaves the wobble as it was
        after.angularVelocity +=
            perpendicularPart(before.angularVelocity, before.pose.orientation * Vec3::UnitZ());
    } else if (keys == "tilt" || keys == "lean") { // the spin turns with the axis
        after.angularVelocity =
            after.pose.orientation * (before.pose.orientation.conjugate() * before.angularVelocity);
    }
    return {id(),
            ifChanged(before.pose.position, after.pose.position),
            ifChanged(before.pose.orientation, after.pose.orientation),
            ifChanged(before.velocity, after.velocity),
            ifChanged(before.angularVelocity, after.angularVelocity),
            ifChanged(before.motion, after.motion)};
}

} // namespace polhode::ui
