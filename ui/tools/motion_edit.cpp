#include "ui/tools/motion_edit.h"

#include "ui/document/document.h"
#include "ui/document/run.h"

#include <QCoreApplication>

namespace polhode::ui {
namespace {

void setBodyMotion(Body& body, const SetMotion& motion) {
    body.pose = {motion.position.value_or(body.pose.position),
                 motion.orientation.value_or(body.pose.orientation)};
    if (auto& given = body.rigidbody) {
        given->velocity = motion.velocity.value_or(given->velocity);
        given->angularVelocity = motion.angularVelocity.value_or(given->angularVelocity);
        given->motion = motion.motion.value_or(given->motion);
    }
}

/// A top that was given by its tilt, lean and spin keeps to those where it can.
void setTopMotion(Top& top, const SetMotion& motion) {
    top.position = motion.position.value_or(top.position);
    top.velocity = motion.velocity.value_or(top.velocity);
    top.motion = motion.motion.value_or(top.motion);
    if (motion.orientation && top.orientation) {
        top.orientation = motion.orientation;
    } else if (motion.orientation) {
        const Vec3 axis = *motion.orientation * Vec3::UnitZ();
        top.tilt = tiltOf(axis);
        top.lean = leanOf(axis);
    }
    if (motion.angularVelocity && top.angularVelocity) {
        top.angularVelocity = motion.angularVelocity;
    }
}

} // namespace

bool changesOnlyRun(const Document& document, Id id) {
    return !document.run().isAtStart() && hasMotion(document.scene(), id);
}

void setStartingMotion(Scene& scene, const SetMotion& motion) {
    if (Body* body = findById(scene.bodies, motion.id)) {
        setBodyMotion(*body, motion);
    } else if (Top* top = findById(scene.tops, motion.id)) {
        setTopMotion(*top, motion);
    } else if (SoftBody* soft = findById(scene.softBodies, motion.id)) {
        soft->pose = {motion.position.value_or(soft->pose.position),
                      motion.orientation.value_or(soft->pose.orientation)};
        soft->velocity = motion.velocity.value_or(soft->velocity);
    }
}

void toggleFrozen(Document& document, Id id) {
    const auto frame = document.run().frame();
    const BodySample* now = findById(frame->bodies, id);
    if (now == nullptr || !hasMotion(document.scene(), id)) {
        return;
    }
    const bool frozen = now->motion == Motion::Static;
    const SetMotion motion{.id = id, .motion = frozen ? Motion::Dynamic : Motion::Static};
    if (changesOnlyRun(document, id)) {
        document.run().send(motion);
        return;
    }
    document.attempt(QCoreApplication::translate("Freezing", "This change cannot be made."), [&] {
        document.edit(frozen ? QCoreApplication::translate("Freezing", "Release")
                             : QCoreApplication::translate("Freezing", "Freeze"),
                      [&](Scene& scene) { setStartingMotion(scene, motion); });
    });
}

} // namespace polhode::ui
