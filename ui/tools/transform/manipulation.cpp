#include "ui/tools/transform/manipulation.h"

#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/things.h"
#include "ui/document/document.h"
#include "ui/document/editing/joint_fit.h"
#include "ui/document/editing/motion_edit.h"
#include "ui/document/run.h"
#include "ui/tools/measure/instrument_points.h"
#include "ui/tools/transform/thing_points.h"

#include <utility>

namespace polhode::ui {

Manipulation::Manipulation(Document& document, QString label)
    : document_(document), label_(std::move(label)), scene_(document.snapshot()),
      frame_(document.run().frame()), ids_(document.selection().ids()), probe_(*frame_, ids_),
      atStart_(document.run().isAtStart()), wasPlaying_(document.run().isPlaying()) {
    for (const Id id : ids_) {
        if (const auto sample = wholeOf(*frame_, id)) {
            held_.push_back(*sample);
        }
        if (const SoftBody* soft = findById(frame_->scene->softBodies, id)) {
            softAxes_[id] = soft->pose.orientation;
        }
    }
    if (wasPlaying_) {
        document.run().pause();
    }
    document.beginGesture();
}

bool Manipulation::isOvertaken() const {
    return document_.run().isAtStart() != atStart_;
}

double Manipulation::settle(Motions& motions, const SupportProbe& probe, Frame frame) {
    if (!probe.isResting()) {
        return 0;
    }
    for (const SetMotion& motion : motions) {
        moveSample(frame, motion);
    }
    const double lift = probe.carrying(frame).lift().value_or(0);
    for (SetMotion& motion : motions) {
        motion.position->z() += lift;
    }
    return lift;
}

void Manipulation::move(const Vec3& shift) {
    Motions motions;
    for (const BodySample& held : held_) {
        motions.push_back({.id = held.id, .position = held.pose.position + shift});
    }
    carry(motions, {shift});
}

void Manipulation::turn(const Quat& turn, const Vec3& pivot) {
    Motions motions;
    for (const BodySample& held : held_) {
        motions.push_back({.id = held.id,
                           .position = pivot + turn * (held.pose.position - pivot),
                           .orientation = (turn * held.pose.orientation).normalized()});
        // A top that is tipped goes on spinning about its own axis.
        if (held.motion != Motion::Static) {
            motions.back().angularVelocity = turn * held.angularVelocity;
        }
    }
    const double lift = settle(motions, probe_, *frame_);
    carry(motions, {pivot - turn * pivot + lift * Vec3::UnitZ(), turn});
}

Manipulation::Motions Manipulation::resized(const Frame& frame, const Scene& shaped,
                                            const Vec3& factors, const Vec3& pivot) const {
    Motions motions;
    for (const Id id : ids_) {
        if (const auto sample = wholeOf(frame, id)) {
            const Pose& pose = sample->pose;
            const Vec3 growth = pose.toLocal(pivot).cwiseProduct(factors - Vec3::Ones());
            motions.push_back({.id = id, .position = pose.position - pose.orientation * growth});
        }
    }
    Frame after = placedFrame(std::make_shared<const Scene>(shaped));
    for (BodySample& sample : after.bodies) {
        if (const BodySample* was = findById(frame.bodies, sample.id)) {
            sample.pose = was->pose;
        }
    }
    settle(motions, SupportProbe(frame, ids_), std::move(after));
    return motions;
}

void Manipulation::resize(const Vec3& factors, const Vec3& pivot) {
    if (held_.empty()) {
        return;
    }
    Scene scene = *scene_;
    stretchThings(scene, ids_, factors);
    const Motions now = resized(*frame_, scene, factors, pivot);
    // The new size goes into the scene at any time, so the start must make room for it too.
    const Frame start = placedFrame(scene_);
    const auto first = wholeOf(start, held_.front().id);
    const Motions starting = atStart_ || !first
                                 ? now
                                 : resized(start, scene, factors,
                                           first->pose.toWorld(held_.front().pose.toLocal(pivot)));
    for (const SetMotion& motion : starting) {
        setStartingMotion(scene, motion);
    }
    refitJoints(scene, *scene_, ids_);
    commit(std::move(scene), now);
}

void Manipulation::setVelocity(const Vec3& velocity) {
    Motions motions;
    for (const BodySample& held : held_) {
        motions.push_back({.id = held.id, .velocity = velocity});
    }
    Scene scene = *scene_;
    putInScene(scene, motions, false);
    commit(std::move(scene), motions);
}

void Manipulation::movePoint(std::size_t index, const Vec3& point) {
    Scene scene = *scene_;
    movePointOfThing(*scene_, scene, ids_.front(), index, point);
    commit(std::move(scene), {});
}

void Manipulation::fixPoint(std::size_t index, const SpanEnd& place) {
    Scene scene = *scene_;
    movePointOfInstrument(*findById(scene.instruments, ids_.front()), *frame_, index, place);
    commit(std::move(scene), {});
}

void Manipulation::carry(const Motions& motions, const Pose& change) {
    Scene scene = *scene_;
    if (atStart_) {
        for (const Id id : ids_) {
            carryWorldPoints(scene, id, change);
        }
    }
    putInScene(scene, motions, atStart_);
    commit(std::move(scene), motions);
}

void Manipulation::putInScene(Scene& scene, const Motions& motions, bool refit) const {
    for (const SetMotion& motion : motions) {
        if (!changesOnlyRun(document_, motion.id)) {
            setStartingMotion(scene, motion);
        }
    }
    if (refit) {
        refitJoints(scene, *scene_, ids_);
    }
}

void Manipulation::commit(Scene scene, const Motions& motions) {
    if (!isOvertaken() && document_.selection().ids() == ids_) {
        document_.editFrom(*scene_, label_, std::move(scene), throwRefusal);
        sendToRun(motions);
    }
}

void Manipulation::sendToRun(const Motions& motions) {
    for (SetMotion motion : motions) {
        if (!changesOnlyRun(document_, motion.id)) {
            continue;
        }
        if (const auto soft = softAxes_.find(motion.id);
            soft != softAxes_.end() && motion.orientation) {
            const Quat axes = *motion.orientation;
            motion.orientation = axes * std::exchange(soft->second, axes).conjugate();
            motion.angularVelocity.reset();
        }
        document_.run().send(motion);
    }
}

void Manipulation::finish() {
    document_.endGesture();
    if (wasPlaying_ && !isOvertaken()) {
        document_.run().play();
    }
}

void Manipulation::cancel() {
    document_.cancelGesture();
    if (!isOvertaken()) {
        Motions motions;
        for (const BodySample& held : held_) {
            motions.push_back({held.id, held.pose.position, held.pose.orientation, held.velocity,
                               held.angularVelocity});
        }
        sendToRun(motions);
    }
    finish();
}

} // namespace polhode::ui
