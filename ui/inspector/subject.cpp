#include "ui/inspector/subject.h"

#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/things.h"
#include "physics/scene/validate.h"
#include "ui/document/document.h"
#include "ui/document/editing/motion_edit.h"
#include "ui/document/run.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <utility>

namespace polhode::ui {
namespace {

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
    scene_ = document_.snapshot();
    const auto frame = document_.run().frame();
    for (std::size_t i = 0; i < ids_.size(); ++i) {
        Present& present = presents_[i];
        present = {};
        const auto now =
            changesOnlyRun(document_, ids_[i]) ? wholeOf(*frame, ids_[i]) : std::nullopt;
        if (now) {
            present.alone.emplace();
            visitThing(*scene_, ids_[i], [&]<class Thing>(const Thing& thing) {
                listOf<Thing>(*present.alone) = {thing};
            });
            setStartingState(*present.alone, ids_[i], now->state());
        }
        present.node = nodeOf(const_cast<Scene&>(shownScene(i)), ids_[i]);
    }
}

bool Subject::isLive() const {
    return std::ranges::any_of(presents_,
                               [](const Present& each) { return each.alone.has_value(); });
}

const Scene& Subject::shownScene(std::size_t index) const {
    const std::optional<Scene>& alone = presents_[index].alone;
    return alone ? *alone : *scene_;
}

Slot Subject::slot(std::string_view keys, std::size_t index) const {
    return findSlot(presents_[index].node, keys);
}

void Subject::edit(const std::string& keys, const QString& label,
                   const std::function<void(Scene&)>& change, bool evenInRun) {
    if (retired_) {
        return;
    }
    refresh();
    std::vector<SetMotion> motions;
    document_.edit(
        label,
        [&](Scene& scene) {
            const QScopedValueRollback firstAgain(turn_);
            for (turn_ = 0; turn_ < ids_.size(); ++turn_) {
                if (!evenInRun && presents_[turn_].alone && slot(keys, turn_).row->isState) {
                    motions.push_back(motionEdit(keys, change));
                } else {
                    change(scene);
                }
            }
        },
        throwRefusal);
    for (const SetMotion& motion : motions) {
        document_.run().send(motion);
    }
}

// Only what was changed is sent, since the run has moved on from the frame on show.
SetMotion Subject::motionEdit(const std::string& keys,
                              const std::function<void(Scene&)>& change) const {
    Scene edited = shownScene(turn_);
    change(edited);
    validate(edited);
    const MotionState before = *startOf(shownScene(turn_), id());
    MotionState after = *startOf(edited, id());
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
